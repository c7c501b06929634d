use serde::{Deserialize, Serialize};

use super::CareRules;

/// Chances are in millionths.
pub const CERTAIN: u32 = 1_000_000;

/// A pet's condition at one age.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Life {
    pub alive: bool,
    pub age: u32,
    pub hunger: u32,
    pub happiness: u32,
    pub mess: u32,
    pub sick: bool,
    /// Intervals in a row spent in filth.
    pub filthy_for: u32,
    /// Intervals of its youth that ended with a need unmet.
    pub neglect: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Care {
    Feed,
    Play,
    Clean,
    Medicine,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LifeStage {
    Egg,
    Baby,
    Child,
    Teen,
    Adult,
    Elder,
}

impl LifeStage {
    pub const ALL: [Self; 6] =
        [Self::Egg, Self::Baby, Self::Child, Self::Teen, Self::Adult, Self::Elder];
}

/// What its upbringing makes of an adult.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Radiant,
    Sturdy,
    Scruffy,
}

impl Form {
    pub const ALL: [Self; 3] = [Self::Radiant, Self::Sturdy, Self::Scruffy];
}

/// What a pet's face shows: its most pressing need.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mood {
    Happy,
    Sad,
    Hungry,
    Sick,
    Starving,
    Asleep,
    Dead,
}

impl Mood {
    pub const ALL: [Self; 7] = [
        Self::Happy,
        Self::Sad,
        Self::Hungry,
        Self::Sick,
        Self::Starving,
        Self::Asleep,
        Self::Dead,
    ];
}

impl Life {
    pub(super) fn new(rules: &CareRules) -> Self {
        Self {
            alive: true,
            age: 0,
            hunger: 0,
            happiness: rules.max_happiness,
            mess: 0,
            sick: false,
            filthy_for: 0,
            neglect: 0,
        }
    }

    /// One interval passes. Whether the pet survives it is the clock's business.
    pub(super) fn grow(&mut self, rules: &CareRules) {
        let is_young = self.age < rules.stages.adult;
        self.age = self.age.saturating_add(1);
        self.hunger = self.hunger.saturating_add(1);
        if self.age.is_multiple_of(rules.sadder_every) {
            self.happiness = self.happiness.saturating_sub(1);
        }
        let was_filthy = self.mess >= rules.filthy_at;
        self.filthy_for = if was_filthy { self.filthy_for.saturating_add(1) } else { 0 };
        self.sick |= self.filthy_for >= rules.sick_after;
        if self.age.is_multiple_of(rules.mess_every) && self.mess < rules.max_mess {
            self.mess += 1;
        }
        if is_young && self.mood(rules) != Mood::Happy {
            self.neglect = self.neglect.saturating_add(1);
        }
    }

    pub fn receive(&mut self, care: Care, rules: &CareRules) {
        match care {
            Care::Feed => self.hunger = self.hunger.saturating_sub(rules.feed_lowers_hunger),
            Care::Play => {
                let raised = self.happiness.saturating_add(rules.play_raises_happiness);
                self.happiness = raised.min(rules.max_happiness);
            }
            Care::Clean => (self.mess, self.filthy_for) = (0, 0),
            Care::Medicine => (self.sick, self.filthy_for) = (false, 0),
        }
    }

    /// The chance, out of [`CERTAIN`], that an interval which ends in this state is its last.
    pub fn death_chance(&self, rules: &CareRules) -> u32 {
        let span = u64::from(rules.fatal_hunger - rules.safe_hunger);
        let excess = u64::from(self.hunger.saturating_sub(rules.safe_hunger)).min(span);
        let starving = (excess.pow(3) * u64::from(CERTAIN) / span.pow(3)) as u32;
        let misery = if self.happiness == 0 { rules.misery_risk_percent } else { 0 };
        let sickness = if self.sick { rules.sickness_risk_percent } else { 0 };
        (starving + (misery + sickness) * (CERTAIN / 100)).min(CERTAIN)
    }

    pub fn stage(&self, rules: &CareRules) -> LifeStage {
        let ages = &rules.stages;
        let starts = [ages.baby, ages.child, ages.teen, ages.adult, ages.elder];
        LifeStage::ALL[starts.iter().filter(|start| self.age >= **start).count()]
    }

    /// The share of its youth so far, in percent, in which every need was met.
    pub fn care_percent(&self, rules: &CareRules) -> u32 {
        let youth = self.age.min(rules.stages.adult).max(1);
        100 - (u64::from(self.neglect.min(youth)) * 100).div_ceil(youth.into()) as u32
    }

    pub fn form(&self, rules: &CareRules) -> Option<Form> {
        (self.stage(rules) >= LifeStage::Adult).then(|| match self.care_percent(rules) {
            care if care >= rules.radiant_care_percent => Form::Radiant,
            care if care >= rules.sturdy_care_percent => Form::Sturdy,
            _ => Form::Scruffy,
        })
    }

    /// Its mood while awake.
    pub(super) fn mood(&self, rules: &CareRules) -> Mood {
        if !self.alive {
            Mood::Dead
        } else if self.hunger > rules.safe_hunger {
            Mood::Starving
        } else if self.sick {
            Mood::Sick
        } else if self.hunger >= rules.hungry_at {
            Mood::Hungry
        } else if self.happiness <= rules.sad_at || self.mess >= rules.filthy_at {
            Mood::Sad
        } else {
            Mood::Happy
        }
    }
}
