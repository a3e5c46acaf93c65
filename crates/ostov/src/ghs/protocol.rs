//! What a vertex does with each message, after Gallager, Humblet and Spira (1983).
//!
//! The paper puts a message that comes too early back in the queue. Here it waits at its link until
//! the event that it needs, so it is looked at no more than once for each level.

use serde::{Deserialize, Serialize};

use super::links::Links;
use super::paged::Paged;

/// An edge's place in the order of all edges.
type Rank = (u64, u64);
const NO_EDGE: Rank = (u64::MAX, u64::MAX);

/// Fragments of one level share no vertex, so the lower end of the core edge names one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Fragment {
    level: u8,
    leader: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Message {
    Connect { level: u8 },
    Initiate { fragment: Fragment, is_finding: bool },
    Test(Fragment),
    Accept,
    Reject,
    Report(Rank),
    ChangeRoot,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Status {
    #[default]
    Basic,
    Branch,
    Rejected,
}

/// A sender awaits the answer to either, so at most one waits at a link.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Deferred {
    Connect { level: u8 },
    Test(Fragment),
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct LinkState {
    status: Status,
    deferred: Option<Deferred>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Vertex {
    fragment: Fragment,
    /// Whether it still seeks the lightest outgoing edge of its subtree.
    is_finding: bool,
    /// The link towards the core.
    parent: u32,
    /// No link before this one is basic. It is the one under test, if any is.
    next: u32,
    is_testing: bool,
    awaited_reports: u32,
    /// The lightest outgoing edge so far, and the link that leads to it.
    best: Rank,
    best_link: u32,
    /// The deferred report from the other end of the core.
    rival: Option<Rank>,
}

/// The part of a shard that messages change.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct State {
    vertices: Paged<Vertex>,
    links: Paged<LinkState>,
}

impl State {
    /// Wakes every vertex as a fragment of level 0, which connects along its lightest edge.
    pub fn wake(links: &Links, mut send: impl FnMut(u32, Message)) -> Self {
        let vertex = |index| Vertex { next: links.of(index).start, ..Vertex::default() };
        let mut state = Self {
            vertices: Paged::new(links.vertices(), vertex),
            links: Paged::new(links.all.len(), |_| LinkState::default()),
        };
        for lightest in (0..links.vertices()).map(|index| links.of(index).start) {
            state.links[lightest].status = Status::Branch;
            send(lightest, Message::Connect { level: 0 });
        }
        state
    }

    /// Handles a message that came in by a link. `send` takes each answer with its way out.
    pub fn handle(
        &mut self,
        links: &Links,
        link: u32,
        message: Message,
        send: impl FnMut(u32, Message),
    ) {
        let index = links.all[link as usize].vertex;
        let vertex = &mut self.vertices[index];
        Turn { index: index as usize, vertex, links, states: &mut self.links, send }
            .handle(link, message);
    }

    pub fn status(&self, link: u32) -> Status {
        self.links[link].status
    }

    pub fn bytes(&self) -> usize {
        self.vertices.bytes() + self.links.bytes()
    }
}

/// One vertex at work.
struct Turn<'a, S> {
    index: usize,
    vertex: &'a mut Vertex,
    links: &'a Links,
    states: &'a mut Paged<LinkState>,
    send: S,
}

impl<S: FnMut(u32, Message)> Turn<'_, S> {
    fn handle(&mut self, link: u32, message: Message) {
        match message {
            Message::Connect { level } => self.on_connect(link, level),
            Message::Initiate { fragment, is_finding } => {
                (self.vertex.fragment, self.vertex.is_finding) = (fragment, is_finding);
                self.on_initiate(link);
            }
            Message::Test(fragment) => self.on_test(link, fragment),
            Message::Accept => {
                self.vertex.is_testing = false;
                let edge = self.links.edge(link);
                self.consider(link, (edge.weight_rank(), edge.pair_rank()));
            }
            Message::Reject => {
                self.reject(link);
                self.test();
            }
            Message::Report(rank) if link != self.vertex.parent => {
                self.vertex.awaited_reports -= 1;
                self.consider(link, rank);
            }
            Message::Report(rank) => {
                self.vertex.rival = Some(rank);
                self.decide();
            }
            Message::ChangeRoot => self.change_root(),
        }
    }

    fn on_connect(&mut self, link: u32, level: u8) {
        if level < self.vertex.fragment.level {
            self.states[link].status = Status::Branch;
            self.initiate(link);
        } else if self.states[link].status == Status::Basic {
            self.states[link].deferred = Some(Deferred::Connect { level });
        } else {
            let fragment = Fragment { level: level + 1, leader: self.links.edge(link).low };
            (self.send)(link, Message::Initiate { fragment, is_finding: true });
        }
    }

    fn on_initiate(&mut self, parent: u32) {
        (self.vertex.parent, self.vertex.best) = (parent, NO_EDGE);
        for link in self.links.of(self.index) {
            if link != parent && self.states[link].status == Status::Branch {
                self.initiate(link);
            }
            self.resume(link);
        }
        if self.vertex.is_finding {
            self.test();
        }
    }

    fn on_test(&mut self, link: u32, fragment: Fragment) {
        if fragment.level > self.vertex.fragment.level {
            self.states[link].deferred = Some(Deferred::Test(fragment));
        } else if fragment != self.vertex.fragment {
            (self.send)(link, Message::Accept);
        } else {
            self.reject(link);
            // Two tests that cross answer each other.
            if self.vertex.is_testing && self.vertex.next == link {
                self.test();
            } else {
                (self.send)(link, Message::Reject);
            }
        }
    }

    /// Tells a child its fragment.
    fn initiate(&mut self, link: u32) {
        let Vertex { fragment, is_finding, .. } = *self.vertex;
        self.vertex.awaited_reports += u32::from(is_finding);
        (self.send)(link, Message::Initiate { fragment, is_finding });
    }

    /// Looks again at the message that waits at a link.
    fn resume(&mut self, link: u32) {
        if let Some(deferred) = self.states[link].deferred {
            self.states[link].deferred = None;
            match deferred {
                Deferred::Connect { level } => self.on_connect(link, level),
                Deferred::Test(fragment) => self.on_test(link, fragment),
            }
        }
    }

    fn reject(&mut self, link: u32) {
        if self.states[link].status == Status::Basic {
            self.states[link].status = Status::Rejected;
        }
    }

    /// Asks whether the lightest basic link leaves the fragment.
    fn test(&mut self) {
        let end = self.links.of(self.index).end;
        let basic = (self.vertex.next..end).find(|&link| self.states[link].status == Status::Basic);
        (self.vertex.next, self.vertex.is_testing) = (basic.unwrap_or(end), basic.is_some());
        match basic {
            Some(link) => (self.send)(link, Message::Test(self.vertex.fragment)),
            None => self.report(),
        }
    }

    /// Takes note of an outgoing edge that a link leads to.
    fn consider(&mut self, link: u32, rank: Rank) {
        if rank < self.vertex.best {
            (self.vertex.best, self.vertex.best_link) = (rank, link);
        }
        self.report();
    }

    fn report(&mut self) {
        if self.vertex.awaited_reports == 0 && !self.vertex.is_testing {
            self.vertex.is_finding = false;
            (self.send)(self.vertex.parent, Message::Report(self.vertex.best));
            self.decide();
        }
    }

    /// At the core, the side with the lighter edge connects. If neither has one, the tree is whole.
    fn decide(&mut self) {
        if !self.vertex.is_finding && self.vertex.rival.take() > Some(self.vertex.best) {
            self.change_root();
        }
    }

    fn change_root(&mut self) {
        let link = self.vertex.best_link;
        if self.states[link].status == Status::Branch {
            (self.send)(link, Message::ChangeRoot);
        } else {
            self.states[link].status = Status::Branch;
            (self.send)(link, Message::Connect { level: self.vertex.fragment.level });
            self.resume(link);
        }
    }
}
