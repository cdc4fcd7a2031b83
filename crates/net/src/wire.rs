//! Length-prefixed JSON messages on a connection's one stream.

use std::io;
use std::time::Duration;

use futures_util::StreamExt;
use quinn::{Connection, RecvStream, SendStream};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::mpsc;
use tokio_util::codec::{FramedRead, LengthDelimitedCodec, LengthDelimitedCodecError};

pub const MAX_GUEST_BYTES: usize = 1 << 10;
pub const MAX_HOST_BYTES: usize = 4 << 20;
/// How many messages may wait for a peer that is not reading.
pub const MAX_QUEUED: usize = 256;
/// How long a new connection has to reach a seat. A slow link is given more.
pub const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(8);
/// How long the last message on a connection is given to arrive.
const LAST_MESSAGE_TIMEOUT: Duration = Duration::from_secs(3);

/// Why no more can be said on a wire.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WireError {
    #[error("the connection was lost")]
    Lost,
    #[error("a message was too large")]
    Oversized,
    #[error("a message was malformed: {0}")]
    Malformed(String),
}

impl WireError {
    pub fn out_of_turn() -> Self {
        Self::Malformed("it came out of turn".into())
    }
}

/// Dropping this closes the connection.
pub struct Wire {
    connection: Connection,
    reader: Reader,
    writer: SendStream,
    guard: Option<Box<dyn Send + Sync>>,
}

type Reader = FramedRead<RecvStream, LengthDelimitedCodec>;

impl Wire {
    /// The guest's end.
    pub async fn open(connection: Connection) -> Result<Self, WireError> {
        let stream = connection.open_bi().await.map_err(|_| WireError::Lost)?;
        Ok(Self::new(connection, stream, MAX_HOST_BYTES))
    }

    /// The host's end.
    pub async fn accept(connection: Connection) -> Result<Self, WireError> {
        let stream = connection.accept_bi().await.map_err(|_| WireError::Lost)?;
        Ok(Self::new(connection, stream, MAX_GUEST_BYTES))
    }

    fn new(connection: Connection, stream: (SendStream, RecvStream), limit: usize) -> Self {
        let reader = LengthDelimitedCodec::builder().max_frame_length(limit).new_read(stream.1);
        Self { connection, reader, writer: stream.0, guard: None }
    }

    /// Holds a value, such as one that counts the connection against a limit, for as long as the wire lasts.
    pub fn hold(&mut self, guard: impl Send + Sync + 'static) {
        self.guard = Some(Box::new(guard));
    }

    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    pub async fn send(&mut self, message: &impl Serialize) -> Result<(), WireError> {
        write(&mut self.writer, message).await
    }

    /// Cancel-safe.
    pub async fn receive<T: DeserializeOwned>(&mut self) -> Result<T, WireError> {
        self.receive_with(|json| serde_json::from_slice(json)).await
    }

    /// Cancel-safe.
    pub async fn receive_with<T>(
        &mut self,
        parse: impl Fn(&[u8]) -> serde_json::Result<T>,
    ) -> Result<T, WireError> {
        read(&mut self.reader, parse).await
    }

    /// Closes once the peer has all that was sent, since closing at once would discard it.
    pub async fn finish(mut self) {
        if self.writer.finish().is_ok() {
            _ = n0_future::time::timeout(LAST_MESSAGE_TIMEOUT, self.writer.stopped()).await;
        }
    }

    /// Carries messages both ways until the wire breaks, or until `outbox` is closed and empty.
    pub async fn pump<Event>(
        mut self,
        mut outbox: mpsc::Receiver<impl Serialize>,
        inbox: &mpsc::Sender<Event>,
        parse: impl Fn(&[u8]) -> serde_json::Result<Event>,
    ) -> Result<(), WireError> {
        let reading = async {
            loop {
                match read(&mut self.reader, &parse).await {
                    // If no one is listening, the outbox is about to close too.
                    Ok(message) => _ = inbox.send(message).await,
                    Err(broken) => return broken,
                }
            }
        };
        let writing = async {
            while let Some(message) = outbox.recv().await {
                match write(&mut self.writer, &message).await {
                    // What the peer said before it left is still to be read.
                    Err(WireError::Lost) => std::future::pending().await,
                    other => other?,
                }
            }
            Ok(())
        };
        tokio::select! {
            broken = reading => return Err(broken),
            written = writing => written?,
        }
        self.finish().await;
        Ok(())
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        self.connection.close(0_u8.into(), b"");
    }
}

async fn write(stream: &mut SendStream, message: &impl Serialize) -> Result<(), WireError> {
    let json = serde_json::to_vec(message).map_err(|why| WireError::Malformed(why.to_string()))?;
    let length = u32::try_from(json.len()).map_err(|_| WireError::Oversized)?;
    stream
        .write_all(&[&length.to_be_bytes()[..], &json].concat())
        .await
        .map_err(|_| WireError::Lost)
}

async fn read<T>(
    reader: &mut Reader,
    parse: impl Fn(&[u8]) -> serde_json::Result<T>,
) -> Result<T, WireError> {
    let too_large =
        |error: &io::Error| error.get_ref().is_some_and(|e| e.is::<LengthDelimitedCodecError>());
    match reader.next().await {
        Some(Ok(frame)) => parse(&frame).map_err(|why| WireError::Malformed(why.to_string())),
        Some(Err(error)) if too_large(&error) => Err(WireError::Oversized),
        Some(Err(_)) | None => Err(WireError::Lost),
    }
}
