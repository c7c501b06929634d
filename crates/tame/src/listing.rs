//! A master's belongings, in words.

use std::io::{self, Write};

use creature::{BALL, Campaign, Creature, HEALING, Master, Memorial, Menu, REVIVE, Rules, counted};
use text::printable;

/// The master, the bag, and every creature in full.
pub fn write_collection(out: &mut dyn Write, campaign: &Campaign, rules: &Rules) -> io::Result<()> {
    collection(campaign, rules).iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
}

pub(crate) fn collection(campaign: &Campaign, rules: &Rules) -> Vec<String> {
    let master = &campaign.master;
    let creatures = counted(master.collection.len() as i64, "creature");
    let badges = counted(badges(campaign, rules), "badge");
    let mut lines = vec![
        format!("{}, day {}: {creatures}, {badges}.", master.name, campaign.day),
        format!("Bag: {}.", belongings(master, rules)),
    ];
    for creature in &master.collection {
        lines.push(String::new());
        lines.push(format!(
            "{}: level {}, {}",
            creature.name,
            creature.level,
            creature.kind(rules)
        ));
        lines.extend(details(creature, rules).into_iter().map(|line| format!("  {line}")));
    }
    let links = campaign.links();
    let memorials = links.memorials.iter().map(epitaph);
    let eggs = counted(links.eggs.len() as i64, "egg");
    let eggs = (!links.eggs.is_empty()).then(|| format!("On the way to the pound: {eggs}."));
    let others: Vec<String> = memorials.chain(eggs).collect();
    lines.extend((!others.is_empty()).then(String::new).into_iter().chain(others));
    lines
}

/// The question, then a numbered line for each choice.
pub(crate) fn menu_lines(menu: &Menu) -> Vec<String> {
    let choices = menu.choices.iter().zip(1..).map(|(choice, number)| match choice.note.as_str() {
        "" => format!("{number}) {}", choice.label),
        note => format!("{number}) {} ({note})", choice.label),
    });
    std::iter::once(menu.text.clone()).chain(choices).collect()
}

pub(crate) fn epitaph(Memorial { name, level, day, .. }: &Memorial) -> String {
    format!("Memorial: {name}, level {level}, who died in the pound on day {day}.")
}

pub(crate) fn badges(campaign: &Campaign, rules: &Rules) -> i64 {
    rules.rivals.iter().filter(|(id, _)| campaign.has_beaten(id)).count() as i64
}

/// The three basic items even if there are none, then the others, then coins.
pub(crate) fn belongings(master: &Master, rules: &Rules) -> String {
    let is_listed = |id: &str| [HEALING, REVIVE, BALL].contains(&id) || master.count(id) > 0;
    let items = rules.items.iter().filter(|(id, _)| is_listed(id));
    let counts = items.map(|(id, item)| counted(master.count(id), &item.name));
    counts.chain([counted(master.coins, "coin")]).collect::<Vec<_>>().join(", ")
}

pub(crate) fn details(creature: &Creature, rules: &Rules) -> Vec<String> {
    let Creature { health, health_pool, attack_range, defense_range, experience, .. } = creature;
    let fainted = match (creature.can_fight(), creature.hunger > 0) {
        (false, _) => " (fainted)",
        (true, true) => " (hungry)",
        (true, false) => "",
    };
    let mut lines = vec![
        format!(
            "Health {health}/{health_pool}{fainted}, attack {attack_range}, defense {defense_range}"
        ),
        format!("Experience {experience}, evolves at {}", creature.next_evolution(rules)),
    ];
    lines.extend(creature.known_moves(rules).map(|(known, entry)| {
        let (traits, power) = (entry.traits(rules), entry.power);
        format!("{} ({traits}), power {power}, uses {}/{}", entry.name, known.uses, entry.uses)
    }));
    lines.push(format!("\"{}\"", creature.catch_phrase));
    lines
}
