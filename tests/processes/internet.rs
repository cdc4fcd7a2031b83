//! Reaching a table from another home, by a server or by the router.

use pipseed_test_support::internet::{Home, relay_on, world};
use pipseed_test_support::namespace::or_skip;

use crate::process::{Process, StartIn};

#[test]
fn two_players_behind_their_own_nats_finish_a_match_on_a_server_while_one_changes_address() {
    let Some((internet, [first, second])) = or_skip(world) else { return };
    let folder = tempfile::tempdir().unwrap();
    let mut server = internet.start("serve --json", folder.path());
    server.event("listening");
    let mut host =
        first.device.start("host draw --target 40 --via 203.0.113.1 --json", folder.path());
    let code = host.event("open")["code"].as_str().unwrap().to_owned();
    let mut guest = second
        .device
        .start(&format!("join 203.0.113.1 --code {code} --bot random --json"), folder.path());

    let mut moves = 0;
    host.play_on(|| {
        moves += 1;
        if moves == 2 {
            second.renumber();
        }
    });
    assert!(moves > 2);
    assert_eq!(host.result()["record"], guest.result()["record"]);
}

fn mock_router(home: &Home, manner: &str) -> Process {
    let mut command = home.router.command(std::env::current_exe().unwrap());
    command
        .args(["--ignored", "--nocapture", "--quiet", "--exact", "router::serve"])
        .env("PIPSEED_MOCK_ROUTER", manner);
    let mut router = Process::run(&mut command);
    while router.line().unwrap() != "ready" {}
    router
}

#[test]
fn a_router_of_each_kind_forwards_the_port_for_the_invite_and_is_told_when_to_stop() {
    for manner in ["pcp", "nat-pmp", "upnp", "upnp-without-leases"] {
        let Some((internet, [near, far])) = or_skip(world) else { return };
        // It stands in for the usual relays, and has stopped, so only the router can let a guest in.
        let relay = relay_on(&internet).url();
        let (folder, mut router) = (tempfile::tempdir().unwrap(), mock_router(&near, manner));
        let mut host = near.device.start(
            &format!("host block --target 0 --internet --relay {relay} --bot random --json"),
            folder.path(),
        );
        let answer = host.event("router");
        let invite = answer["invite"].as_str().unwrap();
        assert!(
            answer["result"] == "forwarded" && invite.contains("at=203.0.113.2:50000,192.168.1.2"),
            "{manner}: {answer}"
        );
        assert_eq!(router.line(), Some("forward 41111"));
        // These two are given leases of two seconds.
        if !manner.starts_with("upnp") {
            assert_eq!(router.line(), Some("forward 41111"), "{manner} was not renewed");
        }
        let mut guest =
            far.device.start(&format!("join {invite} --bot random --json"), folder.path());
        assert_eq!(host.result()["record"], guest.result()["record"]);
        while router.line().unwrap() != "remove" {}
    }
}

#[test]
fn a_router_is_found_though_it_is_not_first_in_its_subnet_and_not_in_the_main_routing_table() {
    let Some((internet, [near, _far])) = or_skip(world) else { return };
    for change in [
        "address flush dev lan",
        "address add 192.168.1.2/16 dev lan",
        "route add default via 192.168.1.1 table 100",
        "rule add priority 40000 lookup 100",
    ] {
        near.device.ip(change).unwrap();
    }
    let (relay, folder) = (relay_on(&internet).url(), tempfile::tempdir().unwrap());
    let _router = mock_router(&near, "pcp");
    let flags = format!("host jerin --internet --relay {relay} --bot random --json");
    assert_eq!(near.device.start(&flags, folder.path()).event("router")["result"], "forwarded");
}

#[test]
fn without_a_mapping_the_host_is_told_why_and_cannot_be_reached() {
    let Some((internet, [near, far])) = or_skip(world) else { return };
    let relay = relay_on(&internet).url();
    let folder = tempfile::tempdir().unwrap();
    for (manner, result) in
        [("deaf", "no-router"), ("unwilling", "refused"), ("shared", "shared-address")]
    {
        let _router = mock_router(&near, manner);
        let mut host = near.device.start(
            &format!("host jerin --internet --relay {relay} --bot random --json"),
            folder.path(),
        );
        let answer = host.event("router");
        assert!(
            answer["result"] == result
                && answer["invite"].as_str().unwrap().contains("at=192.168.1.2&"),
            "{manner}: {answer}"
        );
        if manner == "deaf" {
            let code = host.events("open")[0]["code"].as_str().unwrap().to_owned();
            let (status, messages) =
                far.device.start(&format!("join 203.0.113.2 --code {code}"), folder.path()).end();
            assert!(status == Some(1) && messages.contains("unreachable"), "{messages}");
        }
    }
}
