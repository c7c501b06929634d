//! The ways that have been tried, as a tree of held inputs.
//!
//! A state is kept as the inputs that lead to it. Snapshots are only a cache, so memory is bounded.

use rustc_hash::FxHashMap;
use sim::{Command, Snapshot};

use super::archive::History;
use crate::runner::Runner;

const CACHE_BYTES: usize = 160 << 20;
/// A long replay leaves a snapshot after this many nodes.
const NODES_BETWEEN_SNAPSHOTS: usize = 64;
pub(super) const ROOT: u32 = 0;

struct Node {
    parent: u32,
    times: u32,
    command: Command,
    history: History,
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    root: Snapshot,
    cache: FxHashMap<u32, Snapshot>,
    cached_bytes: usize,
}

impl Tree {
    pub(super) fn new(root: Snapshot) -> Self {
        let node = Node {
            parent: ROOT,
            times: 0,
            command: Command::Answer(None),
            history: History::default(),
        };
        Self { nodes: vec![node], root, cache: FxHashMap::default(), cached_bytes: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn history(&self, node: u32) -> History {
        self.nodes[node as usize].history
    }

    pub(super) fn add(
        &mut self,
        parent: u32,
        command: Command,
        times: u32,
        history: History,
    ) -> u32 {
        self.nodes.push(Node { parent, times, command, history });
        self.nodes.len() as u32 - 1
    }

    /// Drops the newest nodes, which nothing may refer to.
    pub(super) fn truncate(&mut self, count: usize) {
        self.nodes.truncate(count);
    }

    /// Puts the runner's world in a node's state.
    pub(super) fn visit(&mut self, node: u32, runner: &mut Runner<'_>) {
        let mut way = Vec::new();
        let mut known = node;
        while known != ROOT && !self.cache.contains_key(&known) {
            way.push(known);
            known = self.nodes[known as usize].parent;
        }
        runner.restore(self.cache.get(&known).unwrap_or(&self.root));
        for (left, &next) in way.iter().enumerate().rev() {
            let Node { command, times, .. } = self.nodes[next as usize];
            (0..times).for_each(|_| _ = runner.step(command));
            if left % NODES_BETWEEN_SNAPSHOTS == 0 {
                self.remember(next, runner.world.snapshot());
            }
        }
    }

    pub(super) fn remember(&mut self, node: u32, snapshot: &Snapshot) {
        if self.cached_bytes > CACHE_BYTES {
            self.cache.clear();
            self.cached_bytes = 0;
        }
        self.cached_bytes += snapshot.bytes();
        self.cache.insert(node, snapshot.clone());
    }

    /// Every step from the root to a node.
    pub(super) fn commands(&self, mut node: u32) -> Vec<Command> {
        let mut commands = Vec::new();
        while node != ROOT {
            let Node { parent, command, times, .. } = self.nodes[node as usize];
            commands.extend(std::iter::repeat_n(command, times as usize));
            node = parent;
        }
        commands.reverse();
        commands
    }
}
