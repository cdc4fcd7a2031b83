//! Tells the player what a table has announced, wherever its host is.

use pipseed_session::{Announcement, RefusalReason, TableStatus};

use super::action::Action;
use super::context::Context;
use super::convert::Convert;
use crate::app::ui::{NetWords, Refusal, ToastKind};

/// `status` is the table's latest, which names its seats.
pub fn tell(announcement: Announcement, _status: Option<&TableStatus>, cx: &Context) {
    match announcement {
        Announcement::Said(seat, phrase) => cx.ask(Action::Said(seat, phrase)),
        // The screen offers only what is allowed, so these two lost a race and need no message.
        Announcement::Refused(RefusalReason::NotYourTurn | RefusalReason::Over) => {}
        Announcement::Refused(reason) => {
            let words = cx.ui::<NetWords>().invoke_refusal(reason.convert());
            cx.toasts.show(ToastKind::Refused, &words);
        }
        Announcement::TakeBackDeclined => cx.toasts.show(ToastKind::Declined, ""),
        Announcement::EndDeclined => cx.toasts.show(ToastKind::EndDeclined, ""),
        Announcement::TimerMoved(..) | Announcement::Redealt(_) => {}
    }
}

impl Convert<Refusal> for RefusalReason {
    fn convert(self) -> Refusal {
        match self {
            Self::Illegal(_) => Refusal::Illegal,
            Self::NotYourTurn => Refusal::NotYourTurn,
            Self::NotStarted => Refusal::NotStarted,
            Self::Over => Refusal::Over,
            Self::NotOver => Refusal::NotOver,
            Self::SeatOpen => Refusal::SeatOpen,
            Self::SeatFixed => Refusal::SeatFixed,
            Self::ComputerPlays => Refusal::ComputerPlays,
            Self::CannotTakeBack => Refusal::CannotTakeBack,
            Self::HostOnly => Refusal::HostOnly,
            Self::Offline => Refusal::Offline,
            Self::CannotAgree => Refusal::CannotAgree,
            Self::TooFewSeats => Refusal::TooFewSeats,
            Self::TooLate | Self::Locked | Self::NotLocked => Refusal::Illegal,
            Self::ResultUnseen => Refusal::ResultUnseen,
            Self::TargetTooHigh => Refusal::TargetTooHigh,
        }
    }
}
