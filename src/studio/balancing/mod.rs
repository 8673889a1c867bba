//! A question about a mission's balance, which the page answers by playing games on its other workers.
//!
//! The question is a future that waits whenever it needs games. The page is then given an order, and delivers what
//! comes of it in shares. So the answers are those of the command line, however the games were shared out.

mod verdict;

use super::shares::{self, Share, Work};
use super::{Studio, refusal};
use crate::failure::Fallible;
use crate::model::Mission;
use crate::project::LoadedMission;
use crate::project::party::Party;
use crate::tuning::{self, Batch, Draft, FAIR, Order, PendingRecords, Plan, Report, Runner, Target};
use crate::upgrades::Lineups;
use std::cell::RefCell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use verdict::{Subject, Verdict};

const SIMULATED_GAMES: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub(super) enum BalanceQuestion {
    /// As `holotable balance`. A skirmish is simulated instead.
    Assess,
    /// As `holotable balance --target 40..60`.
    Search,
    /// As `holotable simulate`.
    Simulate,
}

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct InquiryRequest {
    path: String,
    question: BalanceQuestion,
    /// The games at each threat level, if not the usual number.
    games: Option<u16>,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Progress {
    /// Games that are now to be played.
    order: Option<WorkOrder>,
    /// What is known, if that has changed.
    verdict: Option<Verdict>,
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct WorkOrder {
    work: String,
    games: usize,
}

/// What passes between the question and the page.
#[derive(Default)]
struct Mailbox {
    order: Option<WorkOrder>,
    awaited: usize,
    shares: Vec<Share>,
}

#[derive(Clone, Default)]
struct Post(Rc<RefCell<Mailbox>>);

impl Post {
    async fn order(&self, work: &Work, games: usize) -> Vec<Share> {
        if games > 0 {
            let work = shares::packed(work);
            let mut mailbox = self.0.borrow_mut();
            mailbox.order = Some(WorkOrder { work, games });
            mailbox.awaited = games;
        }

        poll_fn(|_| match &mut *self.0.borrow_mut() {
            Mailbox { awaited: 0, shares, .. } => Poll::Ready(std::mem::take(shares)),
            _ => Poll::Pending,
        })
        .await
    }
}

struct PageRunner {
    post: Post,
    plan: Plan,
}

impl Runner for PageRunner {
    fn play<'b>(&'b self, batch: &'b Batch) -> PendingRecords<'b> {
        Box::pin(async move {
            let work = Work::Batch(self.plan.clone(), Order::of(batch));
            let mut all = Vec::new();
            for share in self.post.order(&work, batch.games()).await {
                if let Share::Records(records, _) = share {
                    all.extend(records);
                }
            }
            all
        })
    }
}

/// What a question comes to. A simulation's shares have all been seen by then.
type Answer = Option<Report>;

pub(super) struct Inquiry {
    question: Pin<Box<dyn Future<Output = Answer>>>,
    post: Post,
    subject: Subject,
}

pub(super) fn plan(mission: &Mission, games: Option<u16>) -> Plan {
    let levels = tuning::usual_levels(mission);
    let games = games.map_or(Plan::usual_games(&levels), u64::from);
    Plan {
        seeds: 1..1 + games.max(1),
        levels,
        heroes: Vec::new(),
        starting_cards_only: false,
    }
}

/// The usual party, or the shipped armies.
pub(super) fn usual_lineups(loaded: &LoadedMission) -> Fallible<Lineups> {
    let party = Party {
        is_for_a_bot: true,
        ..Party::default()
    };
    party.lineups(loaded)
}

/// Begins an inquiry, and drops any that was under way.
pub(super) fn inquire(studio: &mut Studio, request: InquiryRequest) -> Fallible<Progress> {
    studio.inquiry = None;
    let loaded = studio.workspace.sound_mission(&request.path)?;
    let typed = studio.workspace.file(&request.path)?.content.clone();

    let inquiry = if request.question == BalanceQuestion::Simulate || loaded.mission.has_armies {
        Inquiry::of_simulation(loaded, request.games.map_or(SIMULATED_GAMES, usize::from).max(1))
    } else {
        let plan = plan(&loaded.mission, request.games);
        Inquiry::of_balance(Draft::new(loaded, &plan)?, plan, request.question, typed)
    };
    studio.inquiry = Some(inquiry);
    go_on(studio, None)
}

pub(super) fn deliver(studio: &mut Studio, share: String) -> Fallible<Progress> {
    go_on(studio, Some(shares::unpacked(&share)?))
}

fn go_on(studio: &mut Studio, share: Option<Share>) -> Fallible<Progress> {
    let inquiry = studio
        .inquiry
        .as_mut()
        .ok_or_else(|| refusal("no games were asked for"))?;
    let mut verdict = None;
    if let Some(share) = share {
        verdict = inquiry.subject.estimate_with(&share);
        let mut mailbox = inquiry.post.0.borrow_mut();
        mailbox.awaited = mailbox.awaited.saturating_sub(share.games());
        mailbox.shares.push(share);
    }

    if let Poll::Ready(answer) = inquiry.question.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
        verdict = Some(inquiry.subject.conclusion(answer)?);
        studio.inquiry = None;
        return Ok(Progress { order: None, verdict });
    }

    let order = inquiry.post.0.borrow_mut().order.take();
    Ok(Progress { order, verdict })
}

impl Inquiry {
    fn of_simulation(loaded: LoadedMission, games: usize) -> Self {
        let post = Post::default();
        let own_post = post.clone();
        Self {
            question: Box::pin(async move {
                own_post.order(&Work::Simulation, games).await;
                None
            }),
            post,
            subject: Subject::of_simulation(loaded, games),
        }
    }

    fn of_balance(draft: Draft, plan: Plan, question: BalanceQuestion, typed: String) -> Self {
        let (draft, post) = (Rc::new(draft), Post::default());
        let runner = PageRunner {
            post: post.clone(),
            plan: plan.clone(),
        };
        Self {
            question: Box::pin(answer(Rc::clone(&draft), question, runner)),
            post,
            subject: Subject::of_balance(draft, plan, question, typed),
        }
    }
}

async fn answer(draft: Rc<Draft>, question: BalanceQuestion, runner: PageRunner) -> Answer {
    let plan = &runner.plan;
    if question == BalanceQuestion::Search {
        let (low, high) = FAIR.into_inner();
        let advice = tuning::search(&draft, plan, Target { low, high }, &runner).await;
        return Some(Report::of_advice(&draft, plan, &advice));
    }

    let assessment = tuning::assess(&draft, plan, &runner).await;
    Some(Report::of_assessment(&draft, plan, &assessment))
}
