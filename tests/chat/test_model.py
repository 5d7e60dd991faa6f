"""The faults of servers, in the words that Ollama, llama.cpp and vLLM use for them."""

import stat

import pytest
from chat_server import DROP, HANG, fault, listing, said, server  # noqa: F401

from implicit_summ import UserError
from implicit_summ.chat.model import LanguageModel, NoAnswerError

# ruff: noqa: F811
FORMS = ["long " * 290, "shorter " * 100, "least"]


def ask(server, *prompts, **options):
    return LanguageModel(server.url, **options).ask(prompts or ["Why?"], 50).text


def as_ollama(server, context=4096):
    server.pages["/api/tags"] = 200, {"models": [{"name": "small", "digest": "1"}]}
    server.pages["/api/ps"] = 200, {"models": [{"name": "small", "context_length": context}]}


def test_the_only_model_is_taken_and_named_without_its_path(server):
    server.pages["/v1/models"] = listing("/home/jo/models/small.gguf", owner="llamacpp")
    assert LanguageModel(server.url).name == "small"
    ask(server, model="small")
    assert server.bodies[0]["model"] == "/home/jo/models/small.gguf"


@pytest.mark.parametrize(
    ("page", "name", "told"),
    [
        (listing("b", "a"), None, "several models. Give --writer-model with one of: a, b."),
        (listing(), None, "lists no model"),
        ((200, "<html>Welcome</html>"), None, "does not list its models"),
        (listing("a", owner="llamacpp"), "c", "no model 'c'. Give --writer-model with one of: a."),
        (listing("small"), "c", "no model 'c'"),
        (fault(401), None, "needs a key. Put it into .* IMPLICIT_SUMM_API_KEY"),
    ],
)
def test_a_wrong_model_or_key_is_told_before_any_text_is_sent(server, page, name, told):
    server.pages["/v1/models"] = page
    with pytest.raises(UserError, match=told):
        ask(server, model=name)
    assert "Why?" not in server.prompts


def test_a_model_that_is_not_listed_serves_if_the_server_knows_it(server):
    server.in_turn(said("Yes.", model="large-2024"))
    assert ask(server, model="large") == "Yes."


def test_a_server_that_has_stopped_is_told_at_once(server, monkeypatch):
    model = LanguageModel(server.url)

    def refuse(*_, **__):
        raise ConnectionRefusedError("Connection refused")

    monkeypatch.setattr("socket.create_connection", refuse)
    with pytest.raises(UserError, match=r"cannot be reached \(Connection refused\)\. Start"):
        model.ask(["Why?"], 9)
    assert not server.pauses


def test_a_busy_server_is_waited_for_as_long_as_it_asks(server, caplog):
    server.in_turn(
        fault(503, "Loading model"),
        fault(429, headers={"Retry-After": "7"}),
        fault(429, headers={"Retry-After": "Thu, 01 Jan 1970 00:00:20 GMT"}),
        *(fault(502), DROP, "Done."),
    )
    assert ask(server) == "Done."
    assert server.pauses == [0.5, 7, 20, 4, 8] and caplog.text.count("Waiting for") == 1


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (fault(503, "Loading model"), r"still busy \(status 503: Loading model\)"),
        (fault(429, headers={"Retry-After": "86400"}), "still busy"),
        (fault(429, "Pay up", code="insufficient_quota"), "no credit left"),
        ((500, {"error": "the runner has stopped"}), "gives no answers.*the runner has stopped"),
        ((200, "{"), "gives no answers.*not the protocol's JSON"),
        ((200, {"choices": []}), "gives no answers.*not in the protocol's form"),
        (said(["odd"]), "not in the protocol's form"),
        (DROP, "the connection broke"),
    ],
)
def test_a_lasting_fault_stops_the_run(server, answer, told):
    server.in_turn(answer)
    with pytest.raises(UserError, match=told):
        ask(server)
    assert sum(server.pauses) <= 300


@pytest.mark.parametrize("answer", [fault(500), fault(400, "Filtered"), (200, "{"), "", HANG])
def test_a_fault_with_one_text_costs_only_that_answer_and_is_not_kept(server, monkeypatch, answer):
    if answer is HANG:
        monkeypatch.setenv("IMPLICIT_SUMM_TIMEOUT", "1")
    server.answer = lambda prompt: answer if prompt == "Why?" else "Yes."
    with pytest.raises(NoAnswerError):
        ask(server)
    server.in_turn("Now it works.")
    assert ask(server) == "Now it works."


@pytest.mark.parametrize(
    "answer",
    [
        fault(400, "request (1280 tokens) exceeds the available context size (512 tokens)"),
        (400, {"object": "error", "message": "This model's maximum context length is 8192"}),
        fault(400, "The decoder prompt (length 9) is longer than the maximum model length of 8"),
        (400, {"error": "the prompt is longer than the context length currently available"}),
        (400, {"detail": "The prompt has 704 tokens, but the model takes at most 350"}),
        (413, "<html>Request Entity Too Large</html>"),
        said("The start was lost.", read=256),
        said("There was no room to", "length", read=497, wrote=15),
    ],
)
def test_a_prompt_that_is_too_long_is_shortened(server, answer):
    server.in_turn(answer, "It fits.")
    assert ask(server, *FORMS) == "It fits." and server.prompts == FORMS[:2]
    assert ask(server, *FORMS) == "It fits." and len(server.prompts) == 2


@pytest.mark.parametrize(("read", "asked"), [(4096, 2), (4095, 2), (2050, 2), (3000, 1)])
def test_ollamas_silent_cut_shows_in_its_count_of_tokens(server, read, asked):
    as_ollama(server)
    server.in_turn(said("First.", read=read), said("Second.", read=900))
    assert ask(server, *FORMS) == ["First.", "Second."][asked - 1]


def test_a_prompt_that_never_fits_has_no_answer(server):
    server.in_turn(fault(400, "exceeds the available context size"))
    with pytest.raises(NoAnswerError, match="too long"):
        ask(server, *FORMS)


@pytest.mark.parametrize("cut", [said("<think>Hm", "length"), said("", "length", reasoning="Hm")])
def test_a_model_that_thinks_is_asked_not_to_and_is_given_room(server, cut):
    as_ollama(server)
    server.in_turn(cut, fault(400, "invalid reasoning value"), "<think>Hm.</think>\nSo it is.")
    assert ask(server) == "So it is."
    asked = [(body["max_tokens"], body.get("reasoning_effort")) for body in server.bodies]
    assert asked == [(50, None), (2098, "none"), (2098, None)]


def test_settings_that_a_server_refuses_are_given_up(server):
    server.in_turn(
        fault(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
        *(fault(400, "'temperature' does not support 0"), "Fine."),
    )
    assert ask(server) == "Fine."
    assert server.bodies[-1].keys() == {"model", "messages", "max_completion_tokens", "stream"}


def test_answers_are_kept_privately_for_the_model_that_gave_them(server, tmp_path):
    as_ollama(server)
    server.in_turn("First.", "Second.")
    assert [ask(server), ask(server)] == ["First.", "First."]
    kept = tmp_path / "cache/implicit-summ/answers.sqlite"
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    server.pages["/api/tags"][1]["models"][0]["digest"] = "2"
    assert ask(server) == "Second."


def test_the_cache_can_be_turned_off(server, tmp_path, monkeypatch):
    ask(server, cache=False)
    monkeypatch.setenv("IMPLICIT_SUMM_NO_CACHE", "1")
    ask(server)
    assert len(server.prompts) == 2 and not (tmp_path / "cache").exists()
