//! `broodling serve`, over HTTP.

mod access;
mod bad_requests;
#[cfg(unix)]
mod connections;
mod durability;
pub(crate) mod harness;
mod keepers;
#[cfg(unix)]
mod leaving;
#[cfg(unix)]
mod page;
mod pets;
mod postgresql;
mod races;
mod repeats;
mod start;
#[cfg(unix)]
mod three_places;
mod waking;

use harness::Database;

/// Runs each case on a new database of each kind.
macro_rules! on_both_databases {
    ($($module:ident::$case:ident,)*) => {
        $(#[test]
        fn $case() {
            $module::$case(&Database::sqlite());
        })*

        #[test]
        fn the_same_cases_on_postgresql() {
            let Some(cluster) = harness::postgres() else { return };
            $(eprintln!(stringify!($case));
            $module::$case(&Database::postgres(&cluster, stringify!($case)));)*
        }

        #[test]
        fn the_same_cases_through_pgbouncer() {
            let Some(pooled) = postgresql::Pooled::start("") else { return };
            $(eprintln!(stringify!($case));
            $module::$case(&pooled.database(stringify!($case)));)*
        }
    };
}

on_both_databases! {
    pets::a_pet_is_stored_changed_and_posted_back,
    pets::new_ids_never_collide_with_posted_ones,
    pets::time_passes_only_while_a_pet_is_awake,
    pets::each_care_mends_its_need,
    pets::the_dead_stay_dead,
    pets::a_listing_is_whole_and_can_be_narrowed,
    pets::an_egg_becomes_a_pet_and_is_replaced,
    pets::a_found_egg_arrives_once,
    pets::a_name_must_show_and_can_be_changed,
    waking::only_a_visit_or_a_wake_wakes_a_pet,
    waking::a_clock_set_back_makes_no_pet_younger,
    repeats::a_write_with_a_key_is_done_once,
    repeats::each_keeper_has_their_own_keys,
    repeats::keys_are_kept_for_a_day,
    repeats::a_version_1_database_takes_keys,
    keepers::whoever_runs_the_server_claims_the_pets_without_a_keeper,
    keepers::a_link_replaces_a_browsers_keeper_and_may_bring_its_pets,
    bad_requests::a_bad_request_names_its_field,
    access::keepers_write_only_to_their_own_pets,
    races::racing_feeds_all_count,
    races::one_adopter_wins,
    races::one_of_racing_posts_wins,
    races::racing_tries_of_one_write_count_once,
    durability::every_answered_write_survives_a_kill,
    start::a_version_1_database_opens_whole,
    start::a_newer_database_is_refused,
}
