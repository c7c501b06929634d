//! What the names that authors usually give stand for, in any case, number and order of words.
//!
//! Only `import` asks here, and it writes the answers into a game's file. So the words can change
//! without changing any game.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use self::Doubt::{Certain, Faint, Likely, Sure, Unlikely};
use self::Meaning::{Enemy, Goal, Ground, Hazard, Ladder, OneWay, Scenery, Start, Treasure};
use crate::names::forms;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Meaning {
    Ground,
    OneWay,
    Ladder,
    Hazard,
    Treasure,
    Enemy,
    Start,
    Goal,
    Scenery,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Doubt {
    Certain,
    Sure,
    /// Among those for a start or a goal, the lower number is the likelier.
    Likely(u8),
    /// It counts only where no word of the name is unknown: `Spawn`, but not `MeteorSpawn`.
    Unlikely(u8),
    /// A material or a kind of place, which may as well be a picture of one.
    Faint,
}

/// What a name stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sense {
    pub meaning: Meaning,
    pub doubt: Doubt,
    /// Where two words or names disagree, the lower one holds.
    pub order: usize,
    /// Whether every word of the name is known.
    pub is_plain: bool,
}

const COLLISION: &str = "collision collider collide collidable colliding collisionable solid \
    blocked blocking impassable hitbox solide solido colision colisao colisoe colisione kollision kollisionen \
    коллизия коллизии";
const BACKDROP: &str = "background bg bkg backdrop parallax fond fondo fundo hintergrund derriere \
    arriere sfondo фон";
const DECORATION: &str = "decor decoration deco decorative decal detail scenery cosmetic decoracion \
    decoracione decoracao deko декор декорации";
const PLATFORM: &str = "platform plat plateforme plataforma plattform plattformen piattaforma \
    piattaforme platforme platforma platformy платформа платформы";
const CHECKPOINT: &str = "checkpoint savepoint";
const OBSTACLE: &str = "obstacle obstaculo barrier";
const SLOPE: &str = "slope ramp";
const WATER: &str = "water sea ocean river waterfall agua eau wasser";
const FRONT: &str = "foreground fg front midground middleground";
const ENEMY: &str = "enemy ennemy ennemi enemigo inimigo gegner monster monstre mob foe baddie \
    badguy boss villain hostile walker goomba koopa nemico nemici враг враги";
/// Beside a word for a goal, these name its shape.
const SLAB: &str = "block platform collision collider";
/// Beside a word for a goal, these say that it leads the other way.
const RETURN: &str = "back previous prev return";
/// What a level may end at, though it is more often a bonus or a picture.
const PRIZE: &str = "chest treasure crown home house castle rocket spaceship";
const RESET: &str = "reset restart";
/// Beside a word for an enemy, these name what turns it round.
const FENCE: &str = "wall collision collider barrier blocker bound boundary limit border edge turn \
    stop reverse constraint range";
/// Beside a word for ground or a hazard, these take it back.
const DENIAL: &str = "no non not fake without";

/// Words that say nothing by themselves, but leave a name plain.
const FILLERS: &str = "a an and n of the is has can my main first layer tile tiled tileset sheet \
    spritesheet sprite object obj entity point pos position location loc marker mark spot area zone \
    box rect region line pole post ball pool level lvl stage map game group set trigger p t x png gif jpg \
    jpeg tx tj json left right up down top bottom mid big small large red green blue yellow open \
    closed new next last final able est es ist calque capa camada";

/// Two words that stand side by side may be written here as one, in either order.
#[rustfmt::skip]
const WORDS: &[(Meaning, Doubt, &str)] = &[
    (Scenery, Certain, BACKDROP),
    (Scenery, Certain, DECORATION),
    (Scenery, Sure, "shadow lighting overlay text label sign dialog dialogue tutorial hint ui hud \
        camera path waypoint sensor detector particle effect fx sound music npc bullet projectile \
        button switch lever note comment"),
    (Hazard, Sure, "hazard hazardous spike spiky trap lava magma acid saw sawblade buzzsaw kill \
        killer killing instakill death deadly die lethal fatal damage damaging dmg hurt harm \
        harmful danger dangerous thorn poison toxic donttouch donottouch deadzone deadblock deadtile deadarea \
        deadline fallzone \
        outofbounds gameover drown drowning spikey pique pointu acide acido piege lave pincho kolce шип шипы лава ловушки \
        pico espinho espina trampa armadilha peligro perigo muerte morte mort stachel stacheln"),
    (OneWay, Sure, "oneway onesided semisolid semi jumpthrough jumpthru passthrough passthru \
        dropthrough fallthrough dropdown cloudplatform thinplatform softplatform collideup \
        collidetop trapdoor"),
    (Ladder, Sure, "ladder climb climbable climbing echelle escalera escada leiter leitern \
        лестница лестницы"),
    (Enemy, Sure, ENEMY),
    (Treasure, Likely(0), "walljump doublejump"),
    (Ground, Certain, COLLISION),
    (Ground, Sure, SLOPE),
    (Ground, Sure, PLATFORM),
    (Ground, Sure, "ground gnd wall terrain floor ceiling block brick walkable suelo piso chao terreno \
        pared parede mur boden wand bloque bloco muro ziemia земля стена стены блоки"),
    (Goal, Sure, "goal finish exit win victory nextlevel nextstage nextmap nextscene endlevel \
        endstage endgame endflag endpoint endzone playerend levelcomplete levelchange levelentity sortie \
        salida saida ziel ausgang arrivee uscita выход финиш"),
    (Treasure, Sure, "coin gem gemstone jewel diamond treasure collectable collectible collect \
        pickup loot money fruit moneda moeda munze munzen монета монеты"),
    (Start, Likely(0), "playerstart playerspawn herostart herospawn"),
    (Start, Sure, "player hero joueur jugador jogador spieler giocatore gracz игрок"),
    (Start, Likely(1), "start starting begin beginning entrance entry enter depart debut inicio \
        старт"),
    (Goal, Likely(5), CHECKPOINT),
    (Enemy, Likely(0), "slime goblin skeleton zombie orc bat spider snake rat bee wasp crab ghost \
        snail turtle boar wolf frog opossum eagle chicken blob demon soldier guard drone turret pig"),
    (Treasure, Likely(0), "item powerup bonus star crystal ruby emerald sapphire pearl ring orb key \
        heart potion chest apple banana cherry melon orange pineapple strawberry kiwi berry grape \
        carrot acorn candy cookie food token etoile estrella estrela"),
    (Hazard, Likely(0), "fire flame laser mine bomb blade crusher cactus cacti pit abyss electric \
        stalactite"),
    (OneWay, Likely(0), "ledge bridge plank"),
    (Ladder, Unlikely(0), "vine rope liane"),
    (Goal, Unlikely(0), "end ending fin final destination"),
    (Goal, Likely(1), "flag trophy princess drapeau bandera bandeira"),
    (Goal, Unlikely(2), "door doorway gate porte puerta porta"),
    (Goal, Likely(3), "portal portail"),
    (Goal, Unlikely(4), "teleport teleporter warp transition target"),
    (Treasure, Unlikely(0), "gold silver"),
    (Start, Unlikely(2), "spawn spawner character"),
    (Start, Unlikely(3), "respawn"),
    (Ground, Likely(0), "pipe crate"),
    (Ground, Likely(0), OBSTACLE),
    (Scenery, Faint, WATER),
    (Scenery, Faint, "sky cloud sun moon tree bush plant flower \
        foliage leaf leaves mountain hill prop light torch room bound back behind far"),
    (Ground, Faint, "stone rock dirt earth soil mud sand snow ice metal wood grass land world \
        geometry geom physics static stair sol"),
    (Scenery, Faint, FRONT),
];

static ORDERS: LazyLock<FxHashMap<&str, usize>> = LazyLock::new(|| {
    let rows = WORDS.iter().enumerate();
    rows.flat_map(|(order, (.., words))| words.split(' ').map(move |word| (word, order))).collect()
});

/// What a layer's name, a class, a tag or the like stands for, if anything.
pub fn sense(name: &str) -> Option<Sense> {
    let words = words(name);
    let has = |list: &str| words.iter().any(|word| is_among(word, list));
    let is_plain = words.iter().all(|word| is_known(word));
    let found = words.iter().filter_map(|word| order_of(word));
    let has_goal = found.clone().any(|order| matches!(WORDS[order], (Goal, Sure, _)));
    let is_goal_slab = is_plain && has_goal && has(SLAB);
    let order = found
        .filter(|order| !(is_goal_slab && WORDS[*order].0 == Ground))
        .filter(|order| is_plain || !matches!(WORDS[*order].1, Unlikely(_)))
        // "Background collision" is for colliding with.
        .filter(|order| !(matches!(WORDS[*order], (Scenery, Certain, _)) && has(COLLISION)))
        .min()?;
    let (meaning, doubt, _) = WORDS[order];
    let is_denied = matches!(meaning, Ground | Hazard) && has(DENIAL);
    let is_behind = has("back behind") && has("wall item") && !has(COLLISION);
    if is_denied || is_behind || meaning == Enemy && has(FENCE) || meaning == Goal && has(RETURN) {
        return Some(Sense { meaning: Scenery, doubt: Sure, order: 2, is_plain });
    }
    Some(Sense { meaning, doubt, order, is_plain })
}

/// Whether a name is that of a chest or the like, which may end a level that has no other goal.
pub fn is_prize(name: &str) -> bool {
    is_only(name, PRIZE)
}

/// Whether a name says that someone appears there, whoever that is.
pub fn is_spawn(name: &str) -> bool {
    words(name).iter().any(|word| is_among(word, "spawn"))
}

/// Whether a name says that the level starts again.
pub fn is_reset(name: &str) -> bool {
    is_only(name, RESET)
}

/// Whether a name has a word of a list, and no other that says anything.
fn is_only(name: &str, list: &str) -> bool {
    let words = words(name);
    words.iter().any(|word| is_among(word, list))
        && words.iter().all(|word| is_among(word, list) || is_among(word, FILLERS))
}

/// Whether a name is that of a detour, whose way in and way out are not the level's.
pub fn is_detour(name: &str) -> bool {
    words(name).iter().any(|word| is_among(word, "secret return"))
}

impl Sense {
    /// A platform is one-way in some games, and solid in others.
    pub fn is_platform(self) -> bool {
        WORDS[self.order].2 == PLATFORM
    }

    /// Decoration lies among the ground, where a backdrop is behind it.
    pub fn is_decoration(self) -> bool {
        WORDS[self.order].2 == DECORATION
    }

    pub fn is_checkpoint(self) -> bool {
        WORDS[self.order].2 == CHECKPOINT
    }

    /// An obstacle may be in the way of enemies only.
    pub fn is_obstacle(self) -> bool {
        WORDS[self.order].2 == OBSTACLE
    }

    pub fn is_slope(self) -> bool {
        WORDS[self.order].2 == SLOPE
    }

    /// Water is no ground, even in a layer of ground.
    pub fn is_water(self) -> bool {
        WORDS[self.order].2 == WATER
    }

    /// Whether it says only that a layer is in front, as the ground often is.
    pub fn is_front(self) -> bool {
        WORDS[self.order].2 == FRONT
    }
}

fn is_among(word: &str, list: &str) -> bool {
    forms(word).iter().any(|form| list.split(' ').any(|known| known == form))
}

fn order_of(word: &str) -> Option<usize> {
    forms(word).iter().find_map(|form| ORDERS.get(form.as_str())).copied()
}

fn is_known(word: &str) -> bool {
    order_of(word).is_some()
        || [FILLERS, DENIAL, FENCE, RESET].iter().any(|list| is_among(word, list))
}

/// The words of a name, joined where the vocabulary has two as one, and parted where it hasn't.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut spelt = spelt_words(name).into_iter().flat_map(parted).peekable();
    while let Some(word) = spelt.next() {
        let joined = spelt.peek().and_then(|next| {
            // "Ground back" is no background, but "level next" is the next level.
            let is_scenery = |it: &String| order_of(it).is_some_and(|it| WORDS[it].0 == Scenery);
            joined(&word, next).or_else(|| joined(next, &word).filter(|it| !is_scenery(it)))
        });
        match joined {
            Some(joined) => {
                spelt.next();
                words.push(joined);
            }
            None => words.push(word),
        }
    }
    words
}

fn joined(first: &str, second: &str) -> Option<String> {
    let singular = first.strip_suffix('s').filter(|stem| !stem.is_empty());
    let mut all = [first].into_iter().chain(singular).map(|first| format!("{first}{second}"));
    all.find(|word| order_of(word).is_some())
}

/// Two known words that are run together, as in `killzone`, or else the word itself.
fn parted(word: String) -> Vec<String> {
    const LONGEST: usize = 30;
    let is_part =
        |part: &str| is_known(part) && (part.len() > 2 || ["is", "no", "bg"].contains(&part));
    let can_part = word.len() <= LONGEST && !is_known(&word);
    let mut parts = (1..word.len()).filter(|_| can_part).filter_map(|at| word.split_at_checked(at));
    match parts.find(|(first, second)| is_part(first) && is_part(second)) {
        Some((first, second)) => vec![first.to_owned(), second.to_owned()],
        None => vec![word],
    }
}

/// The words of `PlayerStart`, `spawn_point2` or `BGTiles`, in lower case and without accents.
fn spelt_words(name: &str) -> Vec<String> {
    const MOST_LETTERS: usize = 100;
    let is_accent = |letter: &char| ('\u{300}'..='\u{36F}').contains(letter);
    let letters = name.nfd().filter(|it| !is_accent(it) && *it != '\'');
    let letters: Vec<char> = letters.take(MOST_LETTERS).collect();
    let mut spaced = String::new();
    for (place, letter) in letters.iter().enumerate() {
        let follows_lower = place > 0 && letters[place - 1].is_lowercase();
        let leads_lower = letters.get(place + 1).is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && (follows_lower || leads_lower) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { *letter } else { ' ' });
    }
    spaced.to_lowercase().split_whitespace().map(str::to_owned).collect()
}
