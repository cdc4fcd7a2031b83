//! A server's one file. Saves that come while a commit is under way share the next one.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use pipseed_engine::catch_panic;
use pipseed_rules::incremental::Incremental;
use pipseed_session::TableNumber;
use pipseed_store::Identity;
use redb::{ReadableDatabase, ReadableTable, TableDefinition};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use super::record::Record;
use crate::{Error, tls};

/// The format that this release writes.
const FORMAT: u32 = 3;
const FILE: &str = "tables.redb";
const CACHE_BYTES: usize = 16 << 20;
/// By [`Path`](pipseed_session::Path), in milliseconds, since format 3.
const UPTIMES: [TableDefinition<(), u64>; 2] =
    [TableDefinition::new("uptime"), TableDefinition::new("relayed-uptime")];
/// These three hold JSON.
const SERVER: TableDefinition<(), &[u8]> = TableDefinition::new("server");
const TABLES: TableDefinition<u32, &[u8]> = TableDefinition::new("tables");
/// What has changed in a long table since it was written whole, by table and then in order.
const CHANGES: TableDefinition<(u32, u64), &[u8]> = TableDefinition::new("changes");

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    identity: Identity,
}

/// What is done to one table in the file.
#[derive(Clone)]
pub enum Write {
    Whole(Arc<[u8]>),
    /// Its position puts it in order, and makes it harmless to write twice.
    Change {
        position: u64,
        json: Arc<[u8]>,
    },
    Delete,
}

/// A table, or why it can't be read.
type Found = (TableNumber, Result<Record, String>);

pub struct Database {
    path: PathBuf,
    redb: redb::Database,
}

impl Database {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(FILE);
        let redb = fs::create_dir_all(folder).map_err(Into::into).and_then(|()| open_file(&path));
        Ok(Self { redb: redb.map_err(|why| explain(&path, why))?, path })
    }

    /// Made at the first start. Also marks a file of an older format as one of this format, since
    /// an older release would misread what this one writes.
    pub fn identity(&self) -> Result<Identity, Error> {
        let kept = self.header().map_err(|why| explain(&self.path, why))?;
        let identity = match kept {
            None => tls::new_identity()?,
            Some(json) => {
                let header: serde_json::Value = serde_json::from_slice(&json).unwrap_or_default();
                if header["format"].as_u64() > Some(FORMAT.into()) {
                    return Err(unusable(&self.path, "a newer Pipseed wrote it"));
                }
                let header = serde_json::from_value::<Header>(header);
                header.map_err(|_| damaged(&self.path, "its certificate cannot be read"))?.identity
            }
        };
        let header = Header { format: FORMAT, identity };
        self.set_header(&serde_json::to_vec(&header).map_err(Error::network)?)
            .map_err(|why| explain(&self.path, why))?;
        Ok(header.identity)
    }

    pub fn records(&self) -> Result<Vec<Found>, Error> {
        let read = || -> Result<_, redb::Error> {
            let (transaction, mut found) = (self.redb.begin_read()?, Vec::new());
            let changes = transaction.open_table(CHANGES)?;
            for entry in transaction.open_table(TABLES)?.iter()? {
                let (number, json) = entry?;
                let mut record = parse::<Record>(json.value());
                for change in changes.range(changes_of(number.value()))? {
                    let change = parse(change?.1.value());
                    record = record.and_then(|mut record| {
                        // Not the misfit's own words, which could quote a hand.
                        record.extend(change?).or(Err("a change does not fit it"))?;
                        Ok(record)
                    });
                }
                found.extend(number.value().try_into().ok().map(|number| (number, record)));
            }
            Ok(found)
        };
        read().map_err(|why| explain(&self.path, why))
    }

    /// As they were last saved.
    pub fn uptimes(&self) -> Result<[Duration; 2], Error> {
        let read = |table| -> Result<_, redb::Error> {
            let table = self.redb.begin_read()?.open_table::<(), u64>(table)?;
            let millis = table.get(())?;
            Ok(Duration::from_millis(millis.map_or(0, |millis| millis.value())))
        };
        let [direct, relayed] =
            UPTIMES.map(|table| read(table).map_err(|why| explain(&self.path, why)));
        Ok([direct?, relayed?])
    }

    pub fn into_writer(self) -> Result<Writer, Error> {
        let (jobs, queue) = mpsc::channel();
        std::thread::Builder::new()
            .name("database".into())
            .spawn(move || self.serve(&queue))
            .map_err(Error::network)?;
        Ok(Writer(jobs))
    }

    fn header(&self) -> Result<Option<Vec<u8>>, redb::Error> {
        // Only a write can make the table, in a new file. It is never committed.
        let transaction = self.redb.begin_write()?;
        let server = transaction.open_table(SERVER)?;
        Ok(server.get(())?.map(|kept| kept.value().to_vec()))
    }

    fn set_header(&self, json: &[u8]) -> Result<(), redb::Error> {
        let transaction = self.redb.begin_write()?;
        transaction.open_table(TABLES)?;
        transaction.open_table(CHANGES)?;
        UPTIMES.into_iter().try_for_each(|table| transaction.open_table(table).map(drop))?;
        transaction.open_table(SERVER)?.insert((), json)?;
        Ok(transaction.commit()?)
    }

    fn serve(self, queue: &mpsc::Receiver<Job>) {
        let (mut redb, mut failing) = (Some(self.redb), false);
        while let Ok(first) = queue.recv() {
            let jobs: Vec<_> = [first].into_iter().chain(queue.try_iter()).collect();
            // After a failed write, redb takes no more until it is opened again.
            let open = redb.take().map_or_else(|| open_file(&self.path), Ok);
            let written = open.and_then(|open| guarded(|| commit(&open, &jobs).map(|()| open)));
            let written = written.map_err(|why| explain(&self.path, why));
            match (&written, std::mem::replace(&mut failing, written.is_err())) {
                (Err(cause), false) => {
                    tracing::error!(%cause, "the tables wait, as they cannot be saved")
                }
                (Ok(_), true) => tracing::info!("saving works again"),
                _ => {}
            }
            redb = written.ok().filter(|_| jobs.iter().all(|job| !matches!(job.task, Task::Close)));
            jobs.into_iter().for_each(|job| _ = job.done.send(!failing));
        }
    }
}

struct Job {
    task: Task,
    done: oneshot::Sender<bool>,
}

enum Task {
    Table(TableNumber, Write),
    Uptimes([Duration; 2]),
    Close,
}

pub struct Writer(mpsc::Sender<Job>);

impl Writer {
    /// True once it is on the disk.
    pub async fn write(&self, number: TableNumber, write: Write) -> bool {
        self.ask(Task::Table(number, write)).await
    }

    /// If this fails, a kill gives back a little more time.
    pub async fn write_uptimes(&self, uptimes: [Duration; 2]) {
        self.ask(Task::Uptimes(uptimes)).await;
    }

    /// A file that is closed needs no repair at the next start.
    pub async fn close(&self) {
        self.ask(Task::Close).await;
    }

    async fn ask(&self, task: Task) -> bool {
        let (done, answer) = oneshot::channel();
        self.0.send(Job { task, done }).is_ok() && answer.await == Ok(true)
    }
}

fn commit(redb: &redb::Database, jobs: &[Job]) -> Result<(), redb::Error> {
    let transaction = redb.begin_write()?;
    let (mut tables, mut changes) =
        (transaction.open_table(TABLES)?, transaction.open_table(CHANGES)?);
    for job in jobs {
        let (number, write) = match &job.task {
            Task::Table(number, write) => (u32::from(*number), write),
            Task::Uptimes(uptimes) => {
                for (table, uptime) in UPTIMES.into_iter().zip(uptimes) {
                    let millis = u64::try_from(uptime.as_millis()).unwrap_or(u64::MAX);
                    transaction.open_table(table)?.insert((), millis)?;
                }
                continue;
            }
            Task::Close => continue,
        };
        match write {
            Write::Whole(json) => drop(tables.insert(number, &json[..])?),
            Write::Delete => drop(tables.remove(number)?),
            Write::Change { position, json } => {
                changes.insert((number, *position), &json[..])?;
                continue;
            }
        }
        changes.retain_in(changes_of(number), |_, _| false)?;
    }
    drop((tables, changes));
    Ok(transaction.commit()?)
}

fn changes_of(number: u32) -> RangeInclusive<(u32, u64)> {
    (number, 0)..=(number, u64::MAX)
}

/// Not with serde's message, which could quote a hand or a key into the log.
fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    serde_json::from_slice(json).map_err(|why| format!("it is damaged at byte {}", why.column()))
}

fn open_file(path: &Path) -> Result<redb::Database, redb::Error> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    // It holds the server's key, and every hand.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path)?;
    let mut builder = redb::Builder::new();
    // Without the check, redb trusts every page, and panics at one that is damaged.
    builder.set_cache_size(CACHE_BYTES).set_check_integrity_on_open(true);
    guarded(|| Ok(builder.create(path)?))
}

/// Reports a panic in redb as damage, which the file may also come to after it was checked.
fn guarded<T>(work: impl FnOnce() -> Result<T, redb::Error>) -> Result<T, redb::Error> {
    catch_panic(work).map_err(|panic| redb::Error::Corrupted(panic.to_string()))?
}

/// Tells a damaged file from one that is in use, or on a disk that is full or forbidden.
fn explain(path: &Path, error: redb::Error) -> Error {
    let is_garbled =
        |why: &io::Error| matches!(why.kind(), ErrorKind::InvalidData | ErrorKind::UnexpectedEof);
    match &error {
        redb::Error::Io(why) if !is_garbled(why) => unusable(path, error),
        redb::Error::DatabaseAlreadyOpen | redb::Error::PreviousIo => unusable(path, error),
        _ => damaged(path, error),
    }
}

fn damaged(path: &Path, why: impl std::fmt::Display) -> Error {
    let advice =
        "Put a backup in its place, or move it away to start with no tables and a new certificate";
    unusable(path, format_args!("it is damaged ({why}). {advice}"))
}

fn unusable(path: &Path, why: impl std::fmt::Display) -> Error {
    Error::Database(format!("{}: {why}", path.display()))
}
