import pytest
from hypothesis import given
from hypothesis import strategies as st
from table_files import read, write

from implicit_summ.corpus.threads import conversations

TICKETS = "id,subject,description,author"
COMMENTS = "ticket_id,subject,role,comment"
BARE = "id,ticket_id,body"


def threads_of(folder, files):
    """Each thread's texts. A message that two files hold under one id counts once."""
    for name, (header, *rows) in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        write(folder / name, header.split(","), [row.split(",") for row in rows])
    messages = read(folder)
    assert not any("\0" in each for message in messages for each in message.ancestor_ids)
    distinct = list({message.id: message for message in messages}.values())
    return sorted("".join(each.text for each in thread) for thread in conversations(distinct))


@pytest.mark.parametrize(
    ("one", "other", "threads"),
    [
        ((TICKETS, "1,Jam,a,ann"), (TICKETS, "1,Pay,b,bob"), ["a", "b"]),
        ((TICKETS, "1,Help,a,ann"), (TICKETS, "1,Help,b,bob"), ["a", "b"]),
        ((TICKETS, "1,Help,a,ann"), (TICKETS, "1,Help,a,bob"), ["a", "a"]),
        ((TICKETS, "1,Jam,a,ann"), (TICKETS, "1,Jam,a,ann", "2,Pay,b,bob"), ["a", "b"]),
        ((TICKETS, "1,Jam,a,ann"), (TICKETS, "1,Jam,edited,ann"), ["edited"]),
        (("ticket_id,description", "1,a"), ("ticket_id,description", "1,b"), ["a", "b"]),
        (("ticket_id,text", "1,a"), ("ticket_id,text", "1,b"), ["a", "b"]),
        ((TICKETS, "1,Jam,a,ann", "2,Pay,b,bob"), (BARE, "1,2,c", "2,1,d", "3,2,e"), ["ad", "bce"]),
        ((BARE, "1,2,c", "2,1,d"), (TICKETS, "1,Jam,a,ann", "2,Pay,b,bob"), ["ad", "bc"]),
        ((TICKETS, "1,Jam,a,ann"), ("id,parent_id,text", "7,1,b", "8,7,c"), ["abc"]),
        ((TICKETS, "1,Jam,a,ann"), ("id,parent_id,text", "7,1,b", "8,1,b"), ["abb"]),
        (
            (COMMENTS, "1,Jam,user,a", "1,Jam,agent,x"),
            (COMMENTS, "1,Pay,user,b", "1,Pay,agent,x"),
            ["ax", "bx"],
        ),
        (
            (COMMENTS, "1,Jam,user,a", "1,Jam,agent,b"),
            (COMMENTS, "1,Jam,user,c", "1,Jam,agent,d"),
            ["abcd"],
        ),
        (
            (COMMENTS, "1,Jam,user,a", "1,Jam,agent,b"),
            (COMMENTS, "1,Jam,agent,b", "1,Jam,user,c"),
            ["abc"],
        ),
        (
            (COMMENTS, "1,,user,a", "1,,agent,x"),
            (COMMENTS, "1,,user,b", "1,,agent,x"),
            ["ax", "bx"],
        ),
    ],
)
def test_one_id_in_two_files_is_one_ticket_only_if_it_goes_on(one, other, threads, tmp_path):
    assert threads_of(tmp_path, {"a.csv": one, "b.csv": other}) == threads


@pytest.mark.parametrize("form", ["{month}/{kind}.csv", "{kind}-{month}.csv", "{month}_{kind}.csv"])
def test_comments_go_with_the_tickets_of_their_own_export(form, tmp_path):
    files = {}
    for month in ("jan", "feb"):
        files[form.format(month=month, kind="tickets")] = (TICKETS, f"1,{month},{month},ann")
        files[form.format(month=month, kind="comments")] = (BARE, f"1,1,{month.upper()}")
    assert threads_of(tmp_path, files) == ["febFEB", "janJAN"]


def test_a_ticket_keeps_its_id_and_a_later_one_is_numbered(tmp_path):
    files = {
        "a.csv": (BARE, "1,7,c"),
        "b.csv": (TICKETS, "1,Jam,a,"),
        "c.csv": (TICKETS, "1,Pay,b,"),
    }
    threads_of(tmp_path, files)
    assert [message.id for message in read(tmp_path)] == ["1~3", "1", "1~2"]


@given(st.integers(1, 6), st.integers(0, 6), st.integers(1, 3))
def test_any_two_windows_on_a_ticket_give_the_whole_ticket(tmp_path_factory, end, start, others):
    said = "abcdef"
    rows = [f"1,Jam,{('user', 'agent')[n % 2]},{text}" for n, text in enumerate(said)]
    files = {"a.csv": (COMMENTS, *rows[:end]), "b.csv": (COMMENTS, *rows[min(start, end) :])}
    files |= {f"c{n}.csv": (COMMENTS, f"1,Other {n},user,z") for n in range(others)}
    assert threads_of(tmp_path_factory.mktemp("windows"), files) == [said, *"z" * others]
