import pytest
from checking import StandIn, brief

from implicit_summ.summaries.written.check.evidence import Evidence
from implicit_summ.summaries.written.check.facts import Facts
from implicit_summ.summaries.written.check.speakers import Speakers
from implicit_summ.summaries.written.check.values import Values

TEXT = (
    "Order 48213 (INV-2041) cost $1,250.00 on 2024-03-14. Call 555-014-2299 at 3 pm, or write to "
    "mary.jo@example.co.uk. Version 7.1.3 is at https://www.example.org/get/it and on 10.0.0.12. "
    "It takes 5-8 days, or two weeks."
)


@pytest.mark.parametrize(
    "value",
    [
        *("48213", "INV-2041", "invoice 2041", "$1250", "1,250 dollars", "14 March 2024", "15:00"),
        *("(555) 014-2299", "5550142299", "Mary.Jo@example.co.uk", "7.1.3", "example.org/get/it"),
        *("example.org", "10.0.0.12", "5 to 8 days", "2 weeks"),
    ],
)
def test_a_value_is_held_however_it_is_written(value):
    assert list(Values(TEXT).lacking(f"It is {value}.")) == []


@pytest.mark.parametrize(
    "value",
    [
        *("4821", "8213", "PO-2041", "€1,250", "250", "2299", "014-2299", "555-2299-014", "3 am"),
        *("jo@example.co.uk", "mary.jo@example.co", "7.1", "7.3.1", "example.org/get", "10.0.0.1"),
        *("12", "8 weeks"),
    ],
)
def test_a_part_of_a_value_or_another_unit_is_not(value):
    assert list(Values(TEXT).lacking(f"It is {value}.")) != []


@pytest.mark.parametrize(
    ("sentence", "lacking"),
    [
        ("Priya cannot pay.", "Priya"),
        ("Bill cannot pay.", "Bill"),
        ("Will says so.", "Will"),
        ("Jo wrote to Mark.", "Mark"),
        ("Jo wrote to Annabel and Anna.", "Anna"),
        ("Jo Patel cannot pay.", "Jo Patel"),
        ("Jo pays on Tuesday.", "Tuesday"),
        ("Jo pays in May.", "May"),
        ("Jo pays by SEPA.", "SEPA"),
        ("Jo Brown may pay Annabel on Monday, in March.", None),
        ("Will check the bill.", None),
        ("Shipping is free, the Agent says by DM.", None),
    ],
)
def test_names_and_days_that_the_thread_lacks(sentence, lacking):
    evidence = Evidence(
        brief(
            "Jo Brown: I will pay the bill for the market on Mon 3/14/24.",
            "Sam Patel: Tell Annabel.",
        )
    )
    facts = Facts(evidence, Speakers(evidence.sources), StandIn())
    assert facts.lacking(sentence, "en") == lacking
