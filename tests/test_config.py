import os
from pathlib import Path

import pytest

from bot import envfile
from bot.config import ENV_FILE, Settings, SettingsError, data_folder, load_settings
from bot.storage.urls import describe, sqlite_path

CLEAN = "DISCORD_TOKEN=abc.def\nHEARTS_PACE=0.8\n"


def load(content):
    ENV_FILE.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings()


def complaint(content):
    with pytest.raises(SettingsError) as caught:
        load(content)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_with_nothing_set_the_database_is_in_the_data_folder():
    settings = load_settings()
    assert (settings.discord_token, settings.pace, settings.metrics_port) == (None, 1, None)
    assert sqlite_path(settings.database_url) == data_folder() / "hearts.db"
    assert data_folder().is_relative_to(os.environ["XDG_DATA_HOME"])


def test_making_settings_reads_nothing(monkeypatch):
    monkeypatch.setenv("HEARTS_PACE", "3")
    ENV_FILE.write_text(CLEAN)
    assert (Settings().pace, Settings().discord_token) == (1, None)


def test_overrides_beat_the_environment_which_beats_the_file(monkeypatch):
    assert load(CLEAN).pace == 0.8
    monkeypatch.setenv("HEARTS_PACE", "")
    assert load_settings().pace == 0.8
    monkeypatch.setenv("HEARTS_PACE", '"2"')
    assert load_settings().pace == 2
    assert load_settings(pace=0).pace == 0


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        ("# café\n" + CLEAN).encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.strip(),
        CLEAN + CLEAN,
        CLEAN + "HEARTS_DEV_GUILD=\nDATABASE_URL=''\nHEARTS_METRICS_PORT=  # off\n",
        CLEAN + "POSTGRES_PASSWORD=x\nLOG_LEVEL=loud\nDISCORD_APP_ID=1\n",
        "DISCORD_TOKEN=\n" + CLEAN,
        "DISCORD_TOKEN=\"abc.def\"\nHEARTS_PACE='0.8'",
        "DISCORD_TOKEN=“abc.def”\nHEARTS_PACE=0.8 # brisk",
        "  DISCORD_TOKEN = abc.def  \n\n\tHEARTS_PACE\u00a0=\u00a00.8",
        "export DISCORD_TOKEN=abc.def\nexport HEARTS_PACE=0.8",
        "discord_token=abc.def\nHearts_Pace=0.8",
        "DISCORD_TOKEN=Bot abc.def\nHEARTS_PACE=0,8",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert load(saved) == Settings(discord_token="abc.def", pace=0.8)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "HEARTS_PASE=1",
            "HEARTS_PASE on line 2 of .env is not a setting. Did you mean HEARTS_PACE?",
        ),
        ("HEART_PACE=1", "Did you mean HEARTS_PACE?"),
        ("HEARTS_DATABASE_URL=x.db", "Did you mean DATABASE_URL?"),
        ("DISCORD_TOKN=secret", "Did you mean DISCORD_TOKEN?"),
        ("HEARTS_PACE=1,500", "HEARTS_PACE='1,500' cannot be used: that could mean 1500 or 1.5"),
        ("HEARTS_TABLES_PER_SERVER=2.000", "that could mean 2000 or 2;"),
        ("HEARTS_PACE=fast", "HEARTS_PACE='fast' cannot be used: it should be a number."),
        ("HEARTS_PACE=nan", "HEARTS_PACE='nan' cannot be used"),
        ("HEARTS_PACE=-1", "greater than or equal to 0"),
        ("HEARTS_PICTURES=maybe", "it should be true or false."),
        ("HEARTS_PACE=1\nHEARTS_PACE=2", "different values on lines 2 and 3"),
        ("HEARTS_SHARD_IDS=0", "needs HEARTS_SHARD_COUNT"),
        ("HEARTS_SHARD_COUNT=2\nHEARTS_SHARD_IDS=1,2", "must be from 0 to 1"),
        ("HEARTS_SHARD_COUNT=4\nHEARTS_SHARD_IDS=3-1", "like 0,1,2 or 0-2"),
        ("secret", "Line 2 of .env is not NAME=value"),
        ('DISCORD_TOKEN="secret', "Line 2 of .env"),
        ("DISCORD_TOKEN=my secret", "DISCORD_TOKEN cannot be used"),
        ("DISCORD_API_URL=localhost:1", "starts with http://"),
        ("DATABASE_URL=mysql://me:secret@db/hearts", "mysql is not supported"),
        ("DATABASE_URL=postgres:/me:secret@db/hearts", "DATABASE_URL cannot be used"),
        ("DATABASE_URL=postgres://me:a@secret@db/hearts", "%40"),
        ("DATABASE_URL=sqlite://hearts.db", "three slashes"),
    ],
)
def test_a_bad_line_is_named_and_no_secret_is_repeated(line, words):
    message = complaint(f"\n{line}\n")
    assert words in message
    assert "secret" not in message


def test_a_misspelt_name_in_the_environment_is_refused(monkeypatch):
    monkeypatch.setenv("HEARTS_SHARDS_COUNT", "2")
    assert "Did you mean HEARTS_SHARD_COUNT?" in complaint("")


@pytest.mark.parametrize("ids", ["0,1,2", "0-2", "[0, 1, 2]", "2 1 0", "0 - 1, 2"])
def test_shard_ids_are_a_list_or_a_range(ids):
    assert load(f"HEARTS_SHARD_COUNT=4\nHEARTS_SHARD_IDS={ids}").shard_ids == (0, 1, 2)


@pytest.mark.parametrize("form", ["{}", "./{}", '"{}"', "sqlite:///{}", "sqlite+aiosqlite:///{}"])
def test_a_sqlite_database_is_a_path_or_a_url(form):
    url = load("DATABASE_URL=" + form.format("my club/hearts.db")).database_url
    assert sqlite_path(url) == Path.cwd() / "my club" / "hearts.db"
    assert Settings(database_url=url).database_url == url


def test_backslashes_between_quotes_stay_backslashes():
    assert sqlite_path(load(r'DATABASE_URL="D:\new\t.db"').database_url).name.endswith("t.db")
    assert envfile.read(ENV_FILE)[0].value == r"D:\new\t.db"


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2"])
def test_every_spelling_of_postgres_uses_asyncpg_and_hides_its_password(scheme):
    settings = load(f"DISCORD_TOKEN=secret\nDATABASE_URL={scheme}://me:secret@db:5433/hearts")
    assert settings.database_url == "postgresql+asyncpg://me:secret@db:5433/hearts"
    assert "secret" not in repr(settings) + describe(settings.database_url)


def test_a_virtual_environment_called_dot_env_is_not_a_settings_file():
    ENV_FILE.mkdir()
    assert load_settings() == Settings()


def test_writing_one_setting_keeps_the_others_and_makes_the_file_private():
    ENV_FILE.write_bytes("# mine\r\ndiscord_token=old\r\nHEARTS_PACE=2".encode("utf-16"))
    envfile.write(ENV_FILE, "DISCORD_TOKEN", "new")
    assert ENV_FILE.read_text() == "# mine\nHEARTS_PACE=2\nDISCORD_TOKEN=new\n"
    assert ENV_FILE.stat().st_mode & 0o777 == 0o600


SLIPS = {
    "variable": [
        *("${{Postgres.DATABASE_URL}}", "$DATABASE_URL", "$url", "%X%", "{{x}}", "$(cat url)"),
        *("$HOME/club.db", "sqlite:///${DATA}/club.db", "postgres://me:secret@db:${PORT}/club"),
    ],
    "placeholder": ["<your url>", "None", "changeme", "your_database_url_here", "[url]", "..."],
    "quotation marks": ['"club.db', "“club.db”", "`club.db`", "\"'postgres://me:secret@db/x'\""],
    "name or the = again": ["DATABASE_URL=club.db", "=club.db", "DATABASE_URL=postgres://db/x"],
    "comment": ["club.db # our games", "club.db#ours", "sqlite:///club # ours", "club.db;", "# no"],
    "invisible": ["club.db\u200b", "club.db\nHEARTS_PACE=1"],
    "name of a setting": ["DATABASE_URL", "Postgres.DATABASE_PUBLIC_URL"],
    "address": ["db:5432/club", "dbname=club password=secret", "Server=db;Password=secret"],
    ":memory:": [":memory", "file::memory:"],
}


@pytest.mark.parametrize(("words", "values"), SLIPS.items(), ids=SLIPS)
def test_a_slip_in_the_environment_is_named_and_makes_no_database(words, values, monkeypatch):
    for value in values:
        monkeypatch.setenv("DATABASE_URL", value)
        message = complaint("")
        assert (words in message, "secret" in message) == (True, False), (value, message)


@pytest.mark.parametrize("name", ["${{Postgres.DATABASE_URL}}", "club.db # our games", "None"])
def test_a_file_or_folder_that_exists_may_have_any_name(name, monkeypatch):
    Path(name).touch()
    Path("old", name).mkdir(parents=True)
    for value in (name, f"old/{name}/new.db"):
        monkeypatch.setenv("DATABASE_URL", value)
        assert sqlite_path(load_settings().database_url) == Path.cwd() / value


def test_an_unusual_name_for_a_new_file_is_no_slip():
    names = ["club", "club #1.db", "Bob's (2).db", "100%.db", "ca$h.db", "year=26/x.db", "10:30.db"]
    paths = [sqlite_path(Settings(database_url=name).database_url) for name in names]
    assert paths == [Path.cwd() / name for name in names]


def test_only_a_temporary_database_is_warned_of():
    for url in ("sqlite://", ":memory:", "sqlite:///:memory:"):
        assert "nothing will be kept" in Settings(database_url=url).warnings[0]
    assert Settings().warnings == []


def test_the_names_that_a_platform_sets_are_left_alone_and_typos_are_not(monkeypatch):
    for entry in (
        *("BOT_SERVICE_PORT=80", "SERVICE_HOST=10.0.0.1", "BOT_SERVICE_PORT_METRICS=9108"),
        *("PORT_80_TCP_ADDR=10.0.0.1", "DB_PORT=tcp://10.0.0.2:5432", "DB_NAME=/bot/hearts-db"),
        *("DB_ENV_LANG=C", "METRICS_PORT=tcp://10.0.0.3:9108"),
    ):
        monkeypatch.setenv(*f"HEARTS_{entry}".split("="))
    assert load("HEARTS_METRICS_PORT=9000") == Settings(metrics_port=9000)
    monkeypatch.setenv("HEARTS_METRIC_PORT", "9108")
    assert "Did you mean HEARTS_METRICS_PORT?" in complaint("")
