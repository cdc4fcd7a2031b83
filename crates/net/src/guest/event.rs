//! What the link to the host tells the driver.

use pipseed_session::guest::Input;
use pipseed_session::message::Request;
use pipseed_session::steps::ResumePoint;
use tokio::sync::{mpsc, oneshot};

use super::plan::ConnectPlan;
use crate::Error;

pub enum Event {
    Input(Input),
    /// A new connection is about to ask for the seat, and needs to say what the guest has.
    Greeting(oneshot::Sender<Option<ResumePoint>>),
    /// The host has proved itself. The seat is not asked for until this is saved, so that no crash
    /// leaves a seat whose token is lost.
    Paired(ConnectPlan, oneshot::Sender<()>),
    /// The connection has its seat. Dropping the sender ends it.
    Up(ConnectPlan, mpsc::Sender<Request>),
    Failed(Error),
}
