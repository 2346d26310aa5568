"""`extend`, `required-version`, and `--config` with `enforce`."""

import pytest
from conftest import Project
from marks import DRIFT, ID, LINT, notices, places
from shop import FEWER, package, released

FILES = {name: text for name, text in DRIFT.items() if not name.startswith(".")}
RULES = {f"lints/{ID}.graphql": LINT}
ENFORCING = f'lint-folders = ["lints"]\nenforce = ["{ID}"]\n'
SUPERSEDING = LINT.replace("severity: ERROR", f'severity: NOTE, item: "{{text}}", supersedes: ["{ID}"]')


@pytest.fixture
def policy(tmp_path):
    def write(settings=ENFORCING, files=RULES):
        Project(tmp_path / "org").write({"policy.toml": settings} | files)
        return "--config", "../org/policy.toml"

    return write


def with_base(project, base, own=""):
    shared = {f"org/{name}": text for name, text in RULES.items()}
    settings = {
        "org/base.toml": f'lint-folders = ["lints"]\n{base}\n',
        "seamlint.toml": f'extend = "org/base.toml"\n{own}\n',
    }
    return project.write(FILES | {"sub/b.app": "needs milk\n"} | shared | settings)


@pytest.mark.parametrize(
    ("base", "own", "found"),
    [
        ("", "", ["a.app:2", "sub/b.app:1"]),
        ('exclude = ["/sub"]', "", ["a.app:2"]),
        ('exclude = ["/sub"]', 'exclude = ["a.app"]', []),
        ('exclude = ["*.app"]', 'include = ["a.app"]', ["a.app:2"]),
        ('ignore = ["team"]', "", []),
        ('ignore = ["team"]', 'lints.team = "error"', ["a.app:2", "sub/b.app:1"]),
        (f'lints."{ID}" = "error"', 'lints.team = "off"', []),
        ('select = ["python"]', 'select = ["team"]', ["a.app:2", "sub/b.app:1"]),
        ('enforce = ["team"]', 'lints.team = "off"', []),
    ],
)
def test_settings_lie_on_top_of_their_base(project, base, own, found):
    assert places(with_base(project, base, own)) == found


@pytest.mark.parametrize(
    ("files", "place", "advice"),
    [
        ({"seamlint.toml": 'extend = "gone.toml"'}, "seamlint.toml:1", "no file `gone.toml`"),
        ({"seamlint.toml": 'extend = "../org/policy.toml"'}, "seamlint.toml:1", "leaves the repository"),
        ({"org/base.toml": 'extend = "../seamlint.toml"'}, "org/base.toml:1", "extends itself"),
        ({"org/base.toml": "\nexclde = []"}, "org/base.toml:2", "did you mean `exclude`?"),
        ({"seamlint.toml": 'enforce = ["python"]'}, "seamlint.toml:1", "`--config`"),
        ({"org/base.toml": 'new-key = 1\nrequired-version = ">=999"'}, "org/base.toml:2", "need seamlint `>=999`"),
        ({"seamlint.toml": 'required-version = "newest"'}, "seamlint.toml:1", "no range of versions"),
    ],
)
def test_a_mistake_in_any_layer_is_an_error_at_its_line(project, policy, files, place, advice):
    policy()
    done = with_base(project, "").write(files).run("check")
    assert (done.returncode, place in done.stderr, advice in done.stderr) == (2, True, True), done.stderr


def test_a_base_is_not_read_through_a_symlink_out_of_the_repository(project, policy):
    policy("a private line")
    (project.write({"seamlint.toml": 'extend = "base.toml"'}).path / "base.toml").symlink_to("../org/policy.toml")
    done = project.run("check")
    assert (done.returncode, "a private line" in done.stderr) == (2, False)


def test_this_version_is_in_its_own_range(project):
    version = project.run("--version").stdout.split()[1]
    assert places(project.write(DRIFT | {"seamlint.toml": f'required-version = ">={version}"'})) == ["a.app:2"]


def test_a_bare_repository_has_its_base(project, tmp_path):
    with_base(project, 'exclude = ["sub"]').commit().git("clone", "--bare", ".", "../bare.git")
    assert places(Project(tmp_path / "bare.git")) == ["a.app:2"]


def test_a_change_cannot_quietly_hide_a_finding_through_its_base(project):
    with_base(project, "").commit().write({"c.app": "needs tea\n"})
    project.write({"org/base.toml": 'lint-folders = ["lints"]\nexclude = ["c.app"]\n'})
    ((file, _, message),) = notices(project, "check", "--since", "HEAD")
    assert (file, "edits the settings" in message) == ("c.app", True)


def test_a_cached_result_is_not_kept_when_a_base_or_the_policy_changes(project, policy):
    released(project).write(package("1.0.1", FEWER) | {"base.toml": "", "seamlint.toml": 'extend = "base.toml"'})
    lowered = 'lints.python-api = "note"'

    def severities(settings):
        return {finding["severity"] for finding in project.report("semver", *policy(settings))["findings"]}

    assert (severities(""), severities(lowered)) == ({"error"}, {"note"})
    project.write({"base.toml": lowered})
    assert (severities(""), severities('enforce = ["python-api"]')) == ({"note"}, {"error"})


EVASIONS = [
    {"seamlint.toml": f'lints."{ID}" = "off"'},
    {"seamlint.toml": 'lints.team = "note"'},
    {"seamlint.toml": 'ignore = ["team/*"]'},
    {"seamlint.toml": 'select = ["python"]'},
    {"seamlint.toml": 'exclude = ["a.app"]'},
    {"seamlint.toml": 'lints.team.options.word = "nothing"'},
    {"seamlint.toml": '[[overrides]]\npaths = ["*.app"]\nlints.team = "off"'},
    {"a.app": f"# seamlint: ignore[{ID}] we like it\nneeds tea\n"},
    {f".seamlint/lints/{ID}.graphql": LINT.replace('"needs"', '"nothing"')},
    {".seamlint/lints/own/cause.graphql": SUPERSEDING},
]


@pytest.mark.parametrize("evasion", EVASIONS)
def test_a_repository_cannot_hide_what_is_enforced(project, policy, evasion):
    rules = {f"lints/{ID}.graphql": LINT.replace("severity: ERROR", 'severity: ERROR, item: "{text}"')}
    project.write(FILES | evasion)
    assert project.run("check", *policy('lint-folders = ["lints"]', rules)).returncode == 0
    done = project.run("check", *policy(ENFORCING, rules))
    assert (done.returncode, f"error[{ID}]" in done.stdout) == (1, True), done.stdout + done.stderr


def test_an_excluded_file_is_read_for_enforced_lints_alone(project, policy):
    files = {
        "Dockerfile": "FROM python:3.11\nCOPY . /app\nRUN pip install /app\n",
        "pyproject.toml": '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.12"\n',
    }
    project.write(files | {"seamlint.toml": 'exclude = ["pyproject.toml"]'})
    assert places(project, *policy('enforce = ["python/image-version-mismatch"]')) == ["Dockerfile:1"]
    assert places(project, *policy('enforce = ["k8s"]')) == ["Dockerfile:1"]
    project.write({"seamlint.toml": 'exclude = ["Dockerfile"]'})
    assert places(project, *policy('enforce = ["python/image-version-mismatch"]')) == ["Dockerfile:1"]
    assert places(project, *policy('enforce = ["k8s"]')) == []


def test_what_is_enforced_cannot_be_accepted(project, policy):
    assert project.write(FILES).run("check", "--accept", *policy()).returncode == 1
    assert ID not in (project.path / ".seamlint/accepted.txt").read_text()
    assert project.run("check", "--accept", *policy('lint-folders = ["lints"]')).returncode == 0
    assert places(project, *policy()) == ["a.app:2"]
    assert "an accepted entry does not hide it" in notices(project, "check", *policy())[0][2]


def test_a_setting_that_is_overruled_is_named(project, policy):
    project.write(FILES | {"seamlint.toml": '\nlints.team = "off"'})
    message = f"the policy enforces `{ID}`, so this does not apply"
    assert notices(project, "check", *policy()) == [("seamlint.toml", 2, message)]


def test_a_repository_can_be_stricter_than_the_policy_and_no_milder(project, policy):
    warning = ENFORCING + 'lints.team = "warning"\n'
    assert project.write(FILES).run("check", *policy(warning)).returncode == 0
    assert project.write({"seamlint.toml": 'lints.team = "error"'}).run("check", *policy(warning)).returncode == 1
    project.write({"seamlint.toml": 'fail-on = "error"'})
    assert project.run("check", *policy(warning + 'fail-on = "warning"')).returncode == 1


def test_an_exclusion_still_holds_for_other_lints(project, policy):
    project.write(FILES | {".seamlint/lints/own/rule.graphql": LINT, "seamlint.toml": 'exclude = ["a.app"]'})
    assert [finding["lint"] for finding in project.report("check", *policy())["findings"]] == [ID]


def test_an_enforced_finding_that_is_old_fails_no_change(project, policy):
    project.commit(FILES | {"a.app": f"# seamlint: ignore[{ID}] we like it\nneeds tea\n"})
    assert places(project, "--since", "HEAD", *policy()) == []


def test_a_policy_may_extend_a_file_anywhere_and_share_it_with_the_repository(project, policy):
    config = policy('extend = "../project/org/base.toml"')
    assert places(with_base(project, 'enforce = ["team"]', 'exclude = ["*.app"]'), *config) == [
        "a.app:2",
        "sub/b.app:1",
    ]


@pytest.mark.parametrize(
    "settings", ['enforce = ["team/forbiden"]', 'lint-folders = ["gone"]', 'extend = "policy.toml"']
)
def test_a_mistake_in_the_policy_is_an_error(project, policy, settings):
    done = project.write(FILES).run("check", *policy(settings))
    assert (done.returncode, "policy.toml:1" in done.stderr) == (2, True), done.stderr
