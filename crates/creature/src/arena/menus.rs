//! The arena's questions, and what each answer does.

use super::ending::catching_faces;
use super::strike::match_up;
use super::{Arena, FightType, Phase};
use crate::rules::{ItemEffect, Move, Special};
use crate::story::capitalised;
use crate::{BALL, Choice, Creature, Master, Menu, Rules, Side, StepContext, StoryEvent};

fn is_first_aid(effect: ItemEffect) -> bool {
    matches!(effect, ItemEffect::Heal | ItemEffect::Revive | ItemEffect::Refresh)
}

impl Arena {
    /// No move may take one of these as its id.
    pub(crate) const OWN_ANSWERS: [&str; 7] =
        ["run", "attack", "catch", "moves", "switch", "item", "back"];

    /// Every answer that a wild fight may take, but for the creatures' own. `run` is the first.
    pub fn wild_answers(rules: &Rules) -> Vec<String> {
        let moves = rules.moves.iter().map(|(id, _)| id);
        let items = rules.items.iter().filter_map(|(id, item)| match item.effect {
            ItemEffect::Catch => (id != BALL).then(|| format!("catch:{id}")),
            effect => is_first_aid(effect).then(|| format!("item:{id}")),
        });
        Self::OWN_ANSWERS.into_iter().chain(moves).map(String::from).chain(items).collect()
    }

    /// The plain attack and the moves, while [`Self::answer`] would take one.
    pub fn attacks(&self, home: &Master, rules: &Rules) -> Vec<Choice> {
        let can_attack = matches!(self.phase, Phase::Round | Phase::Moves);
        if can_attack { self.moves(home, rules) } else { Vec::new() }
    }

    /// True while it waits for a creature to be sent in.
    pub fn needs_fighter(&self) -> bool {
        matches!(self.phase, Phase::Pick(_))
    }

    /// The open question. It has no choices once the fight is over.
    pub fn menu(&self, home: &Master, rules: &Rules) -> Menu {
        let menu = match &self.phase {
            Phase::Pick(side) => Menu::new("Who will fight?", self.reserves(*side, home, rules)),
            Phase::Round => self.round(home, rules),
            Phase::Moves => Menu::new("Which move?", self.moves(home, rules)).with_back(),
            Phase::Switch => {
                Menu::new("Switch to whom?", self.reserves(self.turn, home, rules)).with_back()
            }
            Phase::Items => {
                Menu::new("Which item?", home.bag_choices(rules, is_first_aid)).with_back()
            }
            Phase::ItemTarget(item) => {
                Menu::new("On whom?", home.item_targets(item, rules)).with_back()
            }
            Phase::Over(_) => return Menu::new("The fight is over.", []),
        };
        if self.kind != FightType::Duel {
            return menu;
        }
        let side = self.asked();
        Menu { text: format!("{}'s turn. {}", self.master(side, home).name, menu.text), ..menu }
    }

    /// Plays the choice with this id. False, with nothing changed, if there is no such choice.
    ///
    /// `attack` and the moves' ids are also taken at the top of a round, without opening their menu.
    pub fn answer(&mut self, id: &str, home: &mut Master, context: &mut StepContext) -> bool {
        let rules = context.rules;
        let is_attack = self.attacks(home, rules).iter().any(|choice| choice.id == id);
        if !is_attack && !self.menu(home, rules).offers(id) {
            return false;
        }
        let takes_turn = match std::mem::replace(&mut self.phase, Phase::Round) {
            _ if is_attack => self.attack(id, home, context),
            _ if id == "back" => false,
            Phase::Pick(side) => {
                self.bring(side, id, home, context);
                self.play_on(home, context);
                false
            }
            Phase::Switch => {
                self.bring(self.turn, id, home, context);
                true
            }
            Phase::Items => {
                let item = id.trim_start_matches("item:");
                self.open_unless(
                    home.item_refusal(item, rules),
                    Phase::ItemTarget(item.into()),
                    context,
                )
            }
            Phase::ItemTarget(item) => {
                home.answered(id).is_some_and(|place| home.use_item(&item, place, context))
            }
            _ => self.answer_round(id, home, context),
        };
        if takes_turn && self.outcome().is_none() {
            self.end_turn(home, context);
            self.play_on(home, context);
        }
        true
    }

    /// True if the answer used the turn.
    fn answer_round(&mut self, id: &str, home: &mut Master, context: &mut StepContext) -> bool {
        match id {
            "moves" => self.open_unless(None, Phase::Moves, context),
            "switch" => self.open_unless(self.switch_refusal(home), Phase::Switch, context),
            "item" => self.open_unless(bag_refusal(home, context.rules), Phase::Items, context),
            "run" => {
                self.run(home, context);
                true
            }
            _ => self.throw(id.strip_prefix("catch:").unwrap_or(BALL), home, context),
        }
    }

    /// Opening a menu never uses the turn, so this is always false.
    fn open_unless(
        &mut self,
        refusal: Option<String>,
        phase: Phase,
        context: &mut StepContext,
    ) -> bool {
        match refusal {
            Some(refusal) => context.tell(StoryEvent::Refusal, refusal),
            None => self.phase = phase,
        }
        false
    }

    fn attack(&mut self, id: &str, home: &mut Master, context: &mut StepContext) -> bool {
        let moves = self
            .fighter(self.turn, home)
            .into_iter()
            .flat_map(|own| own.known_moves(context.rules));
        if let Some((_, spent)) = { moves }.find(|(known, _)| known.id == id && known.uses < 1) {
            context.tell(
                StoryEvent::Refusal,
                format!("{} has no uses left. Rest brings them back.", spent.name),
            );
            return false;
        }
        self.strike((id != "attack").then_some(id), home, context);
        true
    }

    fn bring(&mut self, side: Side, id: &str, home: &Master, context: &mut StepContext) {
        if let Some(place) = self.master(side, home).answered(id) {
            self.send_in(side, place, home, context);
        }
    }

    fn waiting<'a>(&'a self, side: Side, home: &'a Master) -> impl Iterator<Item = &'a Creature> {
        let fighting = self.fighter(side, home).map(|fighter| fighter.id);
        let team = self.master(side, home).collection.iter();
        team.filter(move |creature| creature.can_fight() && Some(creature.id) != fighting)
    }

    fn reserves(&self, side: Side, home: &Master, rules: &Rules) -> Vec<Choice> {
        let foe = self.fighter(side.other(), home);
        let choice = |creature: &Creature| {
            let choice = Choice::of_creature(creature, rules);
            let mut usable = creature.known_moves(rules).filter(|(known, _)| known.uses > 0);
            let edge = usable
                .find(|(_, with)| foe.is_some_and(|foe| match_up(&with.element, foe, rules) > 100));
            let hint = edge.map(|(_, with)| format!("{} is strong here.", with.name));
            choice.hint(hint.unwrap_or_default())
        };
        self.waiting(side, home).map(choice).collect()
    }

    fn switch_refusal(&self, home: &Master) -> Option<String> {
        self.waiting(self.turn, home).next().is_none().then(|| "Nobody else can fight.".into())
    }

    fn round(&self, home: &Master, rules: &Rules) -> Menu {
        let has_moves = self.moves(home, rules).len() > 1;
        let attack = Choice::new(if has_moves { "moves" } else { "attack" }, "Attack");
        let switch =
            Choice::new("switch", "Switch").hint("Bring in another creature. It takes the turn.");
        let item = Choice::new("item", "Item").hint("Heal or revive. It takes the turn.");
        let give_up = Choice { is_final: true, ..Choice::new("run", "Give up") };
        let mut choices = vec![attack.hint("Strike the other creature.")];
        let mut balls = self.balls(home, rules).into_iter();
        if self.kind == FightType::Wild {
            choices.extend(balls.next());
            choices.push(Choice::new("run", "Run").hint("Always works, and costs nothing."));
        }
        choices.push(switch.open_if(self.switch_refusal(home).is_none()));
        if self.kind != FightType::Duel {
            choices.push(item.open_if(bag_refusal(home, rules).is_none()));
        }
        if self.kind == FightType::Wild {
            choices.extend(balls);
        } else {
            choices.push(give_up.hint("Counts as a loss."));
        }
        let name = self.fighter(self.turn, home).map_or("", |fighter| &fighter.name);
        Menu::new(format!("What will {name} do?"), choices)
    }

    /// The plain ball, and then the better ones in the bag.
    fn balls(&self, home: &Master, rules: &Rules) -> Vec<Choice> {
        let Some(wild) = self.fighter(Side::Away, home) else { return Vec::new() };
        let plain = rules.items.get(BALL).map(|ball| (BALL, ball));
        let better =
            home.bag(rules).filter(|(id, item)| item.effect == ItemEffect::Catch && *id != BALL);
        let choices = plain.into_iter().chain(better).map(|(id, ball)| {
            let choice = match id {
                BALL => Choice::new("catch", "Catch"),
                _ => Choice::new(format!("catch:{id}"), capitalised(&ball.name)),
            };
            let pool = wild.health_pool.max(1);
            let percent = (catching_faces(wild, ball) * 100 + pool / 2) / pool;
            choice
                .note(format!("{percent}% chance, {} left", home.count(id)))
                .hint("The weaker it is, the better the chance.")
                .open_if(home.count(id) > 0)
        });
        choices.collect()
    }

    fn moves(&self, home: &Master, rules: &Rules) -> Vec<Choice> {
        let sides = [self.turn, self.turn.other()];
        let [Some(fighter), Some(foe)] = sides.map(|side| self.fighter(side, home)) else {
            return Vec::new();
        };
        let range = |with| match [1, fighter.reach()].map(|roll| self.harm(roll, with, home, rules))
        {
            [low, high] if low == high => format!("{low} damage"),
            [low, high] => format!("{low}-{high} damage"),
        };
        let plain =
            Choice::new("attack", "Attack").note(range(None)).hint("Plain, and never runs out.");
        let known = fighter.known_moves(rules).map(|(known, with)| {
            let edge = match match_up(&with.element, foe, rules) {
                ..100 => ", weak here",
                100 => "",
                _ => ", strong here",
            };
            let (damage, traits) = (range(Some(with)), with.traits(rules));
            Choice::new(&known.id, &with.name)
                .note(format!("{damage}, {} left, {traits}{edge}", known.uses))
                .hint(explanation(with, rules))
                .open_if(known.uses > 0)
        });
        std::iter::once(plain).chain(known).collect()
    }
}

fn bag_refusal(home: &Master, rules: &Rules) -> Option<String> {
    let has_any = home.bag(rules).any(|(_, item)| is_first_aid(item.effect));
    (!has_any).then(|| "You have no item that helps in a fight.".into())
}

impl Move {
    /// "fire", or "fire, stuns 35%".
    pub fn traits(&self, rules: &Rules) -> String {
        let element = rules.element_name(&self.element);
        let verb = match self.special {
            None => return element.into(),
            Some(Special::Poison) => "poisons",
            Some(Special::Stun) => "stuns",
            Some(Special::Shield) => "shields",
            Some(Special::Drain) => "drains",
            Some(Special::Spare) => "leaves 1 health",
        };
        let chance = if self.chance < 100 { format!(" {}%", self.chance) } else { String::new() };
        format!("{element}, {verb}{chance}")
    }
}

fn explanation(with: &Move, rules: &Rules) -> String {
    let fight = &rules.fight;
    match with.special {
        None => String::new(),
        Some(Special::Poison) => {
            format!(
                "Poison costs {}% health for {} turns.",
                fight.poison_percent, fight.poison_rounds
            )
        }
        Some(Special::Stun) => "A stunned creature misses its turn.".into(),
        Some(Special::Shield) => {
            format!("Blocks {}% of the next {} hits.", fight.shield_percent, fight.shield_hits)
        }
        Some(Special::Drain) => format!("Heals by {}% of the damage.", fight.drain_percent),
        Some(Special::Spare) => "Leaves at least 1 health: made for catching.".into(),
    }
}
