//! The very bytes that the last release sends. Whichever side is the older is told to update.

use std::time::Duration;

use pipseed_net::server::Limits;
use pipseed_net::{Error, Target, quic, tls};
use pipseed_test_support::vectors;

use crate::peer::{Peer, blank_state, config, loopback, start};
use crate::raw::{TOKEN, block_on, connect, framed};
use crate::serving::ServerFolder;

fn sent_by(side: &str) -> Vec<Vec<u8>> {
    let lines = vectors("wire/protocols-1-and-2");
    lines.iter().filter_map(|line| Some(framed(line[side].as_str()?.as_bytes()))).collect()
}

#[test]
fn an_older_guest_that_joins_returns_or_opens_a_table_is_told_to_update() {
    let host = Peer::host(config(start("jerin", 2, None)));
    let folder = ServerFolder::holding(&[], Duration::ZERO);
    let (server, greetings) = (folder.serve(Limits::default()), sent_by("guest"));
    assert_eq!(greetings.len(), 3);
    for address in [host.address(), server.address] {
        for greeting in &greetings {
            let answer = block_on(async {
                let connection = connect(address).await;
                let (mut send, mut receive) = connection.open_bi().await.unwrap();
                send.write_all(greeting).await.unwrap();
                receive.read_to_end(100).await.unwrap()
            });
            assert_eq!(answer, framed(br#"{"denied":{"version":3}}"#));
        }
    }
}

#[test]
fn a_guest_of_an_older_host_or_server_says_that_the_host_must_update() {
    let answers = sent_by("host");
    assert_eq!(answers.len(), 2);
    for (answer, way) in answers.iter().flat_map(|it| (0..3).map(move |way| (it, way))) {
        let error = block_on(async {
            let identity = tls::new_identity().unwrap();
            let listener = quic::listen(Some(0), &[], &identity).unwrap();
            let (address, id) =
                (loopback(listener.port.unwrap()), tls::fingerprint(&identity.certificate));
            let mut guest = match way {
                0 => Peer::join(Target::at(address.into(), "123456".parse().unwrap())),
                1 => Peer::returning_to(address, id, TOKEN, &blank_state(1)),
                _ => Peer::opening_at(address, config(start("jerin", 2, None))),
            };
            let connection = listener.endpoint.accept().await.unwrap().await.unwrap();
            let (mut send, _receive) = connection.accept_bi().await.unwrap();
            send.write_all(answer).await.unwrap();
            tokio::task::spawn_blocking(move || guest.failure()).await.unwrap()
        });
        assert_eq!(error, Error::NewerVersion);
    }
}
