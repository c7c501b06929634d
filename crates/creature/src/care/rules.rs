use serde::{Deserialize, Serialize};

use crate::RulesError;

/// The `care` section of the rules. Ages, and every `…Every` and `…After`, count intervals.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CareRules {
    pub(crate) stages: StageAges,
    /// The highest hunger that carries no risk.
    pub safe_hunger: u32,
    /// The hunger at which death is certain.
    pub fatal_hunger: u32,
    /// The lowest hunger that shows, and that counts as neglect.
    pub(crate) hungry_at: u32,
    pub(super) feed_lowers_hunger: u32,
    pub max_happiness: u32,
    /// The highest happiness that shows as sadness, and that counts as neglect.
    pub(super) sad_at: u32,
    pub(super) sadder_every: u32,
    pub(super) play_raises_happiness: u32,
    pub max_mess: u32,
    pub(super) mess_every: u32,
    /// The lowest mess that makes a pet sick in time, and that counts as neglect.
    pub(super) filthy_at: u32,
    pub(super) sick_after: u32,
    pub(super) misery_risk_percent: u32,
    pub(super) sickness_risk_percent: u32,
    pub radiant_care_percent: u32,
    pub sturdy_care_percent: u32,
    /// How long one `wake` holds a pet awake.
    pub awake_seconds: u32,
    pub eggs_on_offer: u32,
    /// In characters.
    pub name_length: u32,
    pub keeper_writes: RateLimit,
    /// For each network address.
    pub new_keepers: RateLimit,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StageAges {
    pub(crate) baby: u32,
    pub(super) child: u32,
    pub(super) teen: u32,
    pub(super) adult: u32,
    pub(super) elder: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RateLimit {
    pub burst: u32,
    pub per_minute: u32,
}

impl CareRules {
    /// The age at which its care has decided a pet's form.
    pub fn adult_age(&self) -> u32 {
        self.stages.adult
    }

    pub(crate) fn check(&self) -> Result<(), RulesError> {
        let StageAges { baby, child, teen, adult, elder } = self.stages;
        if ![baby, child, teen, adult, elder].is_sorted() {
            return Err(RulesError::new("care.stages", "no stage can start before the last one"));
        }
        // Fatal hunger bounds how many intervals one request can have to work through.
        let ranges = [
            ("safeHunger", self.safe_hunger, 0..=999),
            ("fatalHunger", self.fatal_hunger, self.safe_hunger.saturating_add(1)..=1000),
            ("maxHappiness", self.max_happiness, 1..=1000),
            ("sadderEvery", self.sadder_every, 1..=1_000_000),
            ("maxMess", self.max_mess, 1..=1000),
            ("messEvery", self.mess_every, 1..=1_000_000),
            ("sickAfter", self.sick_after, 1..=1_000_000),
            ("miseryRiskPercent", self.misery_risk_percent, 0..=100),
            ("sicknessRiskPercent", self.sickness_risk_percent, 0..=100),
            ("awakeSeconds", self.awake_seconds, 1..=31_536_000),
            ("eggsOnOffer", self.eggs_on_offer, 1..=100),
            ("nameLength", self.name_length, 1..=1000),
            ("keeperWrites.burst", self.keeper_writes.burst, 1..=1_000_000),
            ("keeperWrites.perMinute", self.keeper_writes.per_minute, 1..=1_000_000),
            ("newKeepers.burst", self.new_keepers.burst, 1..=1_000_000),
            ("newKeepers.perMinute", self.new_keepers.per_minute, 1..=1_000_000),
        ];
        let fault = ranges.into_iter().find(|(_, figure, range)| !range.contains(figure));
        fault.map_or(Ok(()), |(key, figure, range)| {
            let cause = format!("{figure} is not from {} to {}", range.start(), range.end());
            Err(RulesError::new(format!("care.{key}"), cause))
        })
    }
}
