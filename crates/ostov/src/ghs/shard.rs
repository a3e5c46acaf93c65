//! The vertices of one machine, and the mail between machines.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Ownership;
use super::links::Links;
use super::protocol::{Message, State, Status};
use crate::{Edge, Error};

/// A batch of messages from one shard to another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mail {
    sender: usize,
    addressee: usize,
    stamp: u64,
    /// Each with the door that it goes in by.
    messages: Vec<(u32, Message)>,
}

impl Mail {
    /// The number of the shard that it is for.
    pub fn addressee(&self) -> usize {
        self.addressee
    }
}

/// A range of vertices that run the protocol.
///
/// A clone is cheap, and shares what later mail leaves alone. The same edges, in any order, and the
/// same mail always give the same shard, so one that is lost can be made again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Shard {
    number: usize,
    links: Arc<Links>,
    state: State,
    /// For each shard, the stamps of the next mail to it and from it. They count up from a digest
    /// of the edges between the two, so that mail only fits if both have the same.
    next_sent: Vec<u64>,
    next_received: Vec<u64>,
    messages: u64,
}

impl Shard {
    /// The shard of this `number`, from 0, and its first mail. It needs all of the `edges` that it
    /// owns an end of, and ignores others. Of repeated pairs the lightest counts.
    ///
    /// # Errors
    /// As for [`Ownership::deal`].
    pub fn start(
        ownership: &Ownership,
        number: usize,
        edges: impl IntoIterator<Item = (u32, u32, f64)>,
    ) -> Result<(Self, Vec<Mail>), Error> {
        let shared = ownership.shared_forests(number, edges)?;
        let next_sent: Vec<_> = shared.iter().map(|edges| digest(edges)).collect();
        let next_received = next_sent.clone();
        let links = Arc::new(Links::new(ownership, number, shared)?);
        let mut sent = VecDeque::new();
        let state = State::wake(&links, |link, message| sent.push_back((link, message)));
        let mut shard = Self { number, links, state, next_sent, next_received, messages: 0 };
        let mail = shard.deliver(sent);
        Ok((shard, mail))
    }

    /// Handles mail, and returns the answers: at most one batch for each other shard.
    ///
    /// # Errors
    /// Unless each sender's mail comes once and in order, and both started from the same graph. The
    /// shard is then unchanged.
    pub fn receive<'a>(
        &mut self,
        mail: impl IntoIterator<Item = &'a Mail>,
    ) -> Result<Vec<Mail>, Error> {
        let mail = Vec::from_iter(mail);
        let mut stamps = self.next_received.clone();
        for mail in &mail {
            match stamps.get_mut(mail.sender) {
                Some(stamp) if *stamp == mail.stamp && mail.addressee == self.number => {
                    *stamp = stamp.wrapping_add(1);
                }
                _ => return Err(Error::StrayMail),
            }
        }
        self.next_received = stamps;
        let mut sent = VecDeque::new();
        for mail in mail {
            for &(door, message) in &mail.messages {
                self.handle(mail.sender, door, message, &mut sent);
            }
        }
        Ok(self.deliver(sent))
    }

    /// The forest's edges whose lower end is here, or `None` while mail could still change them.
    pub fn forest(&self) -> Option<Vec<Edge>> {
        let mut forest = Vec::new();
        for link in 0..self.links.all.len() as u32 {
            match self.state.status(link) {
                Status::Basic => return None,
                Status::Branch if self.links.is_low_end(link) => forest.push(self.links.edge(link)),
                _ => {}
            }
        }
        Some(forest)
    }

    /// How many messages its vertices have sent, to each other too.
    pub fn messages(&self) -> u64 {
        self.messages
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.links.bytes() + self.state.bytes()
    }

    fn handle(&mut self, sender: usize, door: u32, message: Message, sent: &mut Sent) {
        let link = self.links.doors[sender][door as usize];
        self.state
            .handle(&self.links, link, message, |link, answer| sent.push_back((link, answer)));
    }

    /// Handles the messages that stay within the shard, and those they cause, and posts the rest.
    fn deliver(&mut self, mut sent: Sent) -> Vec<Mail> {
        let mut batches = BTreeMap::<usize, Vec<_>>::new();
        while let Some((link, message)) = sent.pop_front() {
            self.messages += 1;
            let link = self.links.all[link as usize];
            if link.shard as usize == self.number {
                self.handle(self.number, link.door, message, &mut sent);
            } else {
                batches.entry(link.shard as usize).or_default().push((link.door, message));
            }
        }
        let post = |(addressee, messages): (usize, _)| {
            let stamp = self.next_sent[addressee];
            self.next_sent[addressee] = stamp.wrapping_add(1);
            Mail { sender: self.number, addressee, stamp, messages }
        };
        batches.into_iter().map(post).collect()
    }
}

/// Messages in the order that they were sent, each with the link that it left by.
type Sent = VecDeque<(u32, Message)>;

/// The same on every machine, which hashers do not promise.
fn digest(edges: &[Edge]) -> u64 {
    let words = edges.iter().flat_map(|edge| [edge.weight_rank(), edge.pair_rank()]);
    words
        .fold(0, |digest, word| (digest ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26))
}
