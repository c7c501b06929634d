//! The action `move`: taking a thing to a place, while the steps after it wait.

use crate::game::{Expr, Target};
use crate::tables::{Flags, MoveOrder, RuleContext, rows_of};
use crate::tick::Tick;
use crate::units::{self, FAR, Parts, RATE};

impl Tick<'_> {
    /// Says whether any target has set off. `run` is the owner and the rule that then wait.
    pub(crate) fn order_moves(
        &mut self,
        target: Target,
        offset: [Expr; 2],
        speed: Option<Expr>,
        run: (u32, u32),
        context: RuleContext,
    ) -> bool {
        let any = std::cell::Cell::new(false);
        self.each_present(target, context, &|tick, thing| {
            let [dx, dy] = offset.map(|part| units::length(tick.amount(part, context)));
            let speed = match speed {
                Some(speed) => units::velocity(tick.amount(speed, context)).max(0),
                None => tick.read().speed(thing, None),
            };
            let [x, y] = tick.body(thing).area.spot();
            let goal = [x + dx, y + dy].map(|at| at.clamp(-FAR, FAR));
            let order = MoveOrder { thing, goal, speed, owner: run.0, rule: run.1, left: i64::MAX };
            tick.state.orders.splice(rows_of(&tick.state.orders, thing), [order]);
            any.set(true);
        });
        any.get()
    }

    /// What is left of an order's way. What has weight walks, so only the way across counts.
    fn way_left(&self, order: &MoveOrder) -> [i64; 2] {
        let [x, y] = self.body(order.thing).area.spot();
        let flies = self.read().gravity(order.thing) == 0;
        [order.goal[0] - x, if flies { order.goal[1] - y } else { 0 }].map(i64::from)
    }

    /// Gives each thing that is under orders its velocity for this tick.
    #[inline]
    pub(crate) fn follow_orders(&mut self) {
        for place in 0..self.state.orders.len() {
            let order = self.state.orders[place];
            if !self.is_present(order.thing) || !self.is_awaited(&order) {
                continue;
            }
            let [dx, dy] = self.way_left(&order);
            let distance = units::hypotenuse(dx, dy);
            let speed = i64::from(order.speed).min(distance * i64::from(RATE));
            let [vx, vy] = [dx, dy].map(|part| (speed * part / distance.max(1)) as Parts);
            let flies = self.read().gravity(order.thing) == 0;
            self.state.orders[place].left = distance;
            let body = self.body_mut(order.thing);
            body.flags = (body.flags | Flags::DIRECTED)
                - (Flags::INERT | Flags::ASLEEP | Flags::DRIVEN | Flags::THROWN | Flags::CLIMBING);
            (body.vx, body.vy) = (vx, if flies { vy } else { body.vy });
            body.face(vx);
        }
    }

    fn is_awaited(&self, order: &MoveOrder) -> bool {
        let wait = self.state.live_wait(order.owner, order.rule);
        wait.is_some_and(|place| self.state.waits[place].awaits_moves != 0)
    }

    /// Ends the orders of those that have arrived or got no nearer, and lets their steps go on.
    #[inline]
    pub(crate) fn check_orders(&mut self) {
        if self.state.waits.is_empty() && self.state.orders.is_empty() {
            return;
        }
        let mut orders = std::mem::take(&mut self.state.orders);
        orders.retain(|order| {
            let [dx, dy] = self.way_left(order);
            let goes_on = self.is_present(order.thing)
                && self.is_awaited(order)
                && (1..order.left).contains(&units::hypotenuse(dx, dy));
            let flies = self.read().gravity(order.thing) == 0;
            let body = self.body_mut(order.thing);
            if body.is(Flags::DIRECTED) && !goes_on {
                (body.vx, body.vy) = (0, if flies { 0 } else { body.vy });
            }
            body.flags -= Flags::DIRECTED;
            goes_on
        });
        self.state.waits.iter_mut().for_each(|wait| wait.awaits_moves = 0);
        for order in &mut orders {
            order.left = i64::MAX;
            if let Some(place) = self.state.live_wait(order.owner, order.rule) {
                self.state.waits[place].awaits_moves = 1;
            }
        }
        self.state.orders = orders;
    }
}
