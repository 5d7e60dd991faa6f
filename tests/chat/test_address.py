"""Nothing leaves this machine unasked, and a key goes only where it is meant to."""

import logging
import socket

import pytest
from chat_server import fault, listing, other_server, server  # noqa: F401

from implicit_summ import UserError
from implicit_summ.chat.address import Address, is_address, is_local
from implicit_summ.chat.model import LanguageModel

# ruff: noqa: F811
KEY = "made-up-key-123"


@pytest.mark.parametrize(
    ("given", "whole"),
    [
        ("http://localhost:11434", "http://localhost:11434/v1"),
        ("HTTP://LocalHost:11434/v1/", "http://localhost:11434/v1"),
        ("localhost:8080/v1/chat/completions", "http://localhost:8080/v1"),
        ("http://0.0.0.0:8000", "http://127.0.0.1:8000/v1"),
        ("http://[::]:8000", "http://[::1]:8000/v1"),
        ("https://example.invalid:443/llm", "https://example.invalid/llm/v1"),
        ("https://example.invalid/v1beta/openai", "https://example.invalid/v1beta/openai"),
    ],
)
def test_an_address_is_taken_as_servers_print_it(given, whole):
    address = Address.of(given)
    assert is_address(given) and address.origin + address.path == whole


def test_a_folder_is_no_address(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "run:2").mkdir()
    assert not any(map(is_address, ["writer", "C:\\writer", "a/b:1", "run:2", tmp_path, None]))


@pytest.mark.parametrize("host", ["127.0.0.1", "127.8.9.10", "::1", "::ffff:127.0.0.1"])
def test_loopback_is_local(host):
    assert is_local(host)


def test_localhost_is_not_local_where_it_leads_elsewhere(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: [(2, 1, 6, "", ("192.0.2.1", 0))])
    assert not is_local("localhost")


@pytest.mark.parametrize(
    "host",
    [
        *("example.invalid", "localhost.example.invalid", "127.0.0.1.example.invalid"),
        *("example.localhost", "192.0.2.1", "[2001:db8::1]", "[::ffff:192.0.2.1]"),
    ],
)
def test_any_other_address_is_refused_before_it_is_even_looked_up(server, host):
    with pytest.raises(UserError, match=r"nothing was sent.*--allow-remote"):
        LanguageModel(f"http://{host}:11434")
    assert not server.looked_up


@pytest.mark.parametrize(
    "url",
    [
        *("http://jo:secret@localhost:1", "http://localhost:1\\secret@example.invalid"),
        *("http://localhost:1?key=secret", "http://localhost:secret", "secret://localhost:1"),
        *("http://[secret", "http:///secret", "http://local\thost:1/secret"),
    ],
)
def test_an_odd_address_is_refused_and_not_repeated(url):
    with pytest.raises(UserError, match="writer's address") as refusal:
        Address.of(url)
    assert "secret" not in str(refusal.value)


def test_another_machine_can_be_allowed(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    server.names.add("example.invalid")
    model = LanguageModel(f"http://example.invalid:{server.server_port}", allow_remote=True)
    assert model.ask(["Why?"], 9).text == "Jo cannot print."


def test_a_redirect_off_this_machine_is_not_followed(server):
    server.in_turn((307, "", {"Location": "http://example.invalid/v1/chat/completions"}))
    with pytest.raises(UserError, match=r"redirects to example\.invalid"):
        LanguageModel(server.url).ask(["Why?"], 9)
    assert not server.looked_up


def test_a_redirect_to_another_origin_goes_without_the_key(server, other_server, monkeypatch):
    monkeypatch.setenv("IMPLICIT_SUMM_API_KEY", f"{KEY}\n")
    server.in_turn((307, "", {"Location": f"{other_server.url}/v1/chat/completions"}))
    assert LanguageModel(server.url).ask(["Why?"], 9).text == "Jo cannot print."
    assert server.requests[-1].sent["Authorization"] == f"Bearer {KEY}"
    assert "Authorization" not in other_server.requests[0].sent


@pytest.mark.parametrize("allow_remote", [False, True])
def test_no_proxy_comes_between_us_and_this_machine(
    server, other_server, monkeypatch, allow_remote
):
    for name in ("http_proxy", "all_proxy", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, other_server.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    LanguageModel(server.url, allow_remote=allow_remote).ask(["Why?"], 9)
    assert server.prompts == ["Why?"] and not other_server.requests


def test_a_proxy_that_cannot_be_used_is_told_without_its_password(server, monkeypatch):
    monkeypatch.setenv("all_proxy", "odd://jo:secret@example.invalid")
    with pytest.raises(UserError, match="ALL_PROXY") as refusal:
        LanguageModel("http://example.invalid", allow_remote=True)
    assert "secret" not in str(refusal.value) and not server.looked_up


def test_openais_variables_and_this_machines_details_are_not_sent(server, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Token: {KEY}")
    LanguageModel(server.url).ask(["Why?"], 9)
    sent = "".join(str(request.sent) for request in server.requests).lower()
    assert not any(word in sent for word in (KEY, "authorization", "stainless", "linux"))
    assert Address.of("https://api.openai.com").key() == KEY
    assert Address.of("http://api.openai.com").key() == ""


def test_a_key_that_the_server_repeats_is_not_shown_logged_or_kept(
    server, monkeypatch, caplog, tmp_path
):
    monkeypatch.setenv("IMPLICIT_SUMM_API_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    server.in_turn(f"It is {KEY}.", fault(403, f"Not for {KEY}"))
    model = LanguageModel(server.url, cache=tmp_path / "answers")
    model.ask(["What?"], 9)
    with pytest.raises(UserError, match=r"Not for \[key\]") as refusal:
        model.ask(["Why?"], 9)
    assert KEY not in f"{refusal.value} {caplog.text} {(tmp_path / 'answers').read_bytes()}"


@pytest.mark.parametrize("name", ["big:cloud", "big:120b-CLOUD", "copy", "COPY:latest", None])
def test_a_model_that_ollama_passes_on_is_refused(server, name):
    server.pages["/v1/models"] = listing("copy:latest", owner="library")
    tags = [{"name": "copy:latest", "remote_host": "https://example.invalid"}]
    server.pages["/api/tags"] = 200, {"models": tags}
    with pytest.raises(UserError, match="its cloud"):
        LanguageModel(server.url, name)
    assert not server.prompts
    assert LanguageModel(server.url, "copy", allow_remote=True).name == "copy:latest"
