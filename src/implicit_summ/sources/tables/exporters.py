"""How each program shapes its export. Nothing else in the readers knows a program by name.

Names are compared without case, spacing and punctuation, and dots reach into objects and lists.
`_page` is the object that lists a record. A field that an exporter leaves out has its usual names.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from implicit_summ.text.markup import Markup

# For each column, a regular expression. The rule holds when one matches a whole cell, in any case.
Rule = Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Exporter:
    # Groups of names. A table that has all of one group is this program's.
    signs: tuple[str, ...] = ()
    # The names of each field, the likeliest first. "" says that the export has no such field.
    fields: Mapping[str, str] = field(default_factory=dict)
    # What the bodies are written in, and the columns that are written in something else.
    markup: Markup | None = None
    column_markups: Mapping[str, Markup] = field(default_factory=dict)
    # Where a document lists its records, if that is deeper than an API's page does.
    lists: str = ""
    private: Rule = field(default_factory=dict)
    automatic: Rule = field(default_factory=dict)
    # For each of "deleted", "spam" and "drafts", the records that are so.
    withheld: Mapping[str, Rule] = field(default_factory=dict)
    # Records that are no message: someone joined, a ticket was assigned, an old version of an edit.
    events: Rule = field(default_factory=dict)
    # For a field, the words that its codes stand for.
    codes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # A column that is repeated for each comment, with `date;author;text` in it.
    comment_columns: str = ""
    # The shape of the comments inside a ticket, where it is not the ticket's.
    comments: "Exporter | None" = None
    # A body may be a list of styled pieces.
    body_in_pieces: bool = False
    mail: bool = False
    # Tickets whose internal comments look like any other.
    unmarked_notes: Rule = field(default_factory=dict)

    @property
    def ruled_columns(self) -> list[str]:
        rules = (self.private, self.automatic, self.events, self.unmarked_notes)
        return [name for rule in (*rules, *self.withheld.values()) for name in rule]


# Jira names its columns in the language of whoever exports.
_JIRA_KEYS = """issue_key work_item_key vorgangsschlüssel clé_de_ticket clé_du_ticket
    clave_de_incidencia clave_de_la_incidencia chave_da_item chave_do_item chave_do_problema
    chiave_ticket issuecode issue_sleutel klucz_zgłoszenia ключ_проблемы ключ_задачи 課題キー
    问题关键字 事务密钥 이슈_키"""
_JIRA_PROJECT_TYPES = "project_type space_type projekttyp type_de_projet tipo_de_proyecto"
_JIRA_CSV = Exporter(
    signs=tuple(_JIRA_KEYS.split()),
    fields={
        "id": _JIRA_KEYS,
        "title": """summary zusammenfassung résumé resumen resumo riepilogo samenvatting
            podsumowanie тема резюме 要約 概要 摘要 요약 title subject""",
        "text": """description beschreibung descripción descrição descrizione beschrijving opis
            описание 説明 描述 설명 text body""",
        "author": """reporter autor rapporteur informador relator richiedente segnalatore melder
            osoba_zgłaszająca автор 報告者 报告人 보고자 creator author""",
        "date": """created erstellt création créé creada creado criado creato creati aangemaakt
            utworzono создано 作成日 创建日期 已创建 만듦 date""",
        "status": "status état estado stato статус ステータス 状态 상태",
        "resolution": """resolution lösung résolution resolución resolução risoluzione oplossing
            rozwiązanie решение 解決状況 解决结果 해결""",
        # An issue's parent is an epic, and a row is a whole issue.
        "parent_id": "",
        "ticket_id": "",
        "reply": "",
    },
    markup="jira",
    comment_columns="""comment kommentar commentaire commenter comentario comentar comentário
        commento opmerking komentarz комментарий コメント 评论 댓글""",
    unmarked_notes={
        **dict.fromkeys(("custom_field_request_type", "custom_field_customer_request_type"), ".+"),
        **dict.fromkeys(_JIRA_PROJECT_TYPES.split(), "service_desk"),
    },
)
_JIRA_COMMENT = Exporter(
    signs=("update_author body", "jsd_public body", "created.iso8601 body"),
    fields={"ticket_id": "issue_id self _links.self", "parent_id": ""},
    markup="jira",
    private={"properties.value.internal": "true", "visibility.type": "role|group"},
    automatic={"author.accountType": "app"},
)
_JIRA = Exporter(
    signs=("comment.comments", "fields key summary"),
    fields={"text": "description", "comments": "comment.comments", "reply": ""},
    markup="jira",
    comments=_JIRA_COMMENT,
)
_GITHUB = Exporter(
    signs=("issue_url body", "author_association body", "number title body"),
    fields={
        "id": "id number",
        "ticket_id": "issue_url pull_request_url url html_url number",
        "comments": "comments comments.nodes",
        "role": "",
        "reply": "",
    },
    markup="markdown",
    column_markups={"body_text": "plain"},
    lists="data.repository.issues.nodes data.repository.pullRequests.nodes",
    withheld={"spam": {"minimized_reason": "spam|abuse"}},
    automatic={
        "user.type": "bot",
        # The command line and GraphQL leave out the "[bot]" that the other API adds.
        "author.login": "app/.*|github-actions|dependabot|renovate|stale|codecov|vercel|netlify",
    },
)
_ZENDESK = Exporter(
    signs=("raw_subject", "via requester_id", "audit_id", "author_id plain_body html_body"),
    # Only the HTML marks quotes and code.
    fields={"text": "html_body body plain_body description"},
    automatic={"author_id": "-1", "via.channel": "rule"},
    withheld={"deleted": {"status": "deleted"}},
    events={"result_type": "user|organization|group"},
)
# Audits and the export of events hold a ticket's comments among its other changes.
_ZENDESK_EVENT = replace(
    _ZENDESK,
    signs=("_page.ticket_id audit_id",),
    fields={
        **_ZENDESK.fields,
        "title": "",
        "ticket_id": "_page.ticket_id",
        "date": "created_at _page.created_at",
    },
    lists="audits.events ticket_events.child_events child_events",
    events=dict.fromkeys(("type", "event_type"), "(?!(Voice)?Comment$).+"),
)
_FRESHDESK = Exporter(
    signs=(
        "fr_due_by",
        "description_text requester_id",
        "body_text incoming",
        "body_html incoming",
    ),
    fields={
        "text": "description_html body_html description body description_text body_text",
        "author": "requester.email from_email user_id requester_id",
        "author_name": "requester.name requester_name",
        "comments": "conversations notes",
    },
    column_markups={"description": "html", "body": "html"},
    withheld={"deleted": {"deleted": "true"}, "spam": {"spam": "true"}},
    codes={"status": {"2": "Open", "3": "Pending", "4": "Resolved", "5": "Closed"}},
)
_INTERCOM = Exporter(
    signs=(
        *("source.body", "conversation_message.body", "conversation_parts.conversation_parts"),
        "ticket_attributes._default_description_",
    ),
    fields={
        "title": """title source.subject conversation_message.subject
            ticket_attributes._default_title_""",
        "text": "source.body conversation_message.body ticket_attributes._default_description_",
        "author": "source.author conversation_message.author",
        "author_name": "source.author.name",
        "account": "source.author.id",
        "role": "source.author.type conversation_message.author.type",
        "comments": """conversation_parts.conversation_parts conversation_parts
            ticket_parts.ticket_parts""",
    },
    markup="html",
    automatic={"source.delivered_as": "automated|campaigns_initiated|operator_initiated"},
    comments=Exporter(markup="html", private={"part_type": "note.*"}, events={"body": ""}),
)
_DISCOURSE = Exporter(
    signs=("cooked", "raw post_number"),
    fields={
        "title": "topic_title _page.title",
        "text": "cooked raw",
        "author": "username",
        "author_name": "name display_username",
        "ticket_id": "topic_id _page.id",
        "number": "post_number",
        "parent_number": "reply_to_post_number",
        "status": "_page.closed",
    },
    markup="html",
    column_markups={"raw": "markdown"},
    lists="post_stream.posts",
    # Type 3 is a small action, such as closing the topic, and type 4 a whisper.
    private={"post_type": "4", "hidden": "true", "_page.archetype": "private_message"},
    withheld={"deleted": {"deleted_at": ".+", "user_deleted": "true"}},
    events={"post_type": "3"},
    automatic={"username": "system|discobot"},
    codes={"status": {"true": "closed", "false": "open"}},
)
_SLACK = Exporter(
    signs=("ts text type", "ts text user", "thread_ts text"),
    fields={
        "id": "ts",
        "date": "ts",
        "parent_id": "thread_ts",
        "text": "text attachments.text attachments.fallback blocks.text.text",
        "author": "user_profile.name username bot_profile.name user bot_id",
        "author_name": "user_profile.real_name",
        "account": "user",
        "comments": "",
    },
    markup="slack",
    private={"_page.is_private": "true"},
    automatic={"subtype": "bot_message", "bot_id": ".+", "user": "USLACKBOT"},
    events={"subtype": r"(channel|group)_\w+|message_(changed|deleted)|(un)?pinned_item|tombstone"},
)
# As DiscordChatExporter writes it, or Discord's API.
_DISCORD = Exporter(
    signs=("author.isBot", "reference.messageId", "content author.discriminator"),
    fields={
        "text": "content embeds.description",
        "parent_id": "reference.messageId message_reference.message_id",
    },
    markup="markdown",
    events={"type": "GuildMemberJoin|ThreadCreated|Call|Channel[a-z]+|Recipient[a-z]+|[1-7]|18"},
)
_TELEGRAM = Exporter(
    signs=("date_unixtime", "text_entities", "reply_to_message_id text", "_page.type from text"),
    fields={"date": "date_unixtime date", "author": "from from_id", "title": "", "to": ""},
    markup="plain",
    lists="chats.list.messages left_chats.list.messages",
    events={"type": "service"},
    body_in_pieces=True,
)
_STACK_EXCHANGE = Exporter(
    signs=("post_type_id body", "question_id body"),
    fields={
        "id": "id answer_id comment_id question_id",
        "parent_id": "parent_id question_id",
        "author": "owner_user_id owner.user_id owner_display_name",
        "author_name": "owner_display_name",
        "comments": "answers comments",
    },
    markup="html",
)
_OUTLOOK_SENDERS = "from_address von_adresse de_adresse de_dirección de_endereço da_indirizzo"
_OUTLOOK_NAMES = "from_name von_name de_nom de_nombre de_nome da_nome"
_OUTLOOK = Exporter(
    signs=("from_address from_type", "from_address from_name", *_OUTLOOK_SENDERS.split()[1:]),
    fields={
        "title": "subject betreff objet asunto assunto oggetto title",
        "text": "body text corps cuerpo corpo",
        "author": f"{_OUTLOOK_SENDERS} {_OUTLOOK_NAMES}",
        "author_name": _OUTLOOK_NAMES,
        "to": """to_address an_adresse à_adresse a_adresse para_dirección para_endereço a_indirizzo
            to_name an_name à_nom para_nombre para_nome a_nome to""",
        "cc": "cc_address cc_adresse cc_dirección cc_endereço cc_indirizzo cc_name cc_nom cc",
    },
    mail=True,
)

# The first whose signs a table has is taken.
EXPORTERS = (
    *(_JIRA_CSV, _JIRA, _JIRA_COMMENT, _INTERCOM, _DISCOURSE, _ZENDESK_EVENT, _ZENDESK),
    *(_FRESHDESK, _GITHUB, _SLACK, _DISCORD, _TELEGRAM, _STACK_EXCHANGE, _OUTLOOK),
)
ANY_OTHER = Exporter(
    # As the mail APIs of Microsoft and Google, and many databases, mark them.
    withheld={
        "deleted": {"is_deleted": "true|1", "label_ids": "trash"},
        "spam": {"label_ids": "spam"},
        "drafts": {"is_draft": "true|1", "label_ids": "draft"},
    }
)
