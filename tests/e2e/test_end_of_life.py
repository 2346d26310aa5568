"""The day that `runtime/end-of-life` and `k8s/api-removed` go by, and their tables."""

import datetime

import pytest
from conftest import ROOT

IMAGE = {"Dockerfile": "FROM python:3.8-slim\n"}
CRON_JOB = {"job.yaml": "apiVersion: batch/v1beta1\nkind: CronJob\nmetadata:\n  name: shop\n"}


def lints(project, *args):
    return [finding["lint"] for finding in project.report("check", *args)["findings"]]


@pytest.mark.parametrize(
    ("files", "last_day", "next_day", "lint"),
    [
        (IMAGE, "2024-10-07", "2024-10-08", "runtime/end-of-life"),
        ({".nvmrc": "\ufeffv18\r\n"}, "2025-04-30", "2025-05-01", "runtime/end-of-life"),
        (CRON_JOB, "2023-07-28", "2023-07-29", "k8s/api-removed"),
    ],
)
def test_the_warning_starts_after_the_last_day_and_fails_nothing(project, files, last_day, next_day, lint):
    project.commit(files)
    assert (lints(project, "--today", last_day), lints(project, "--today", next_day)) == ([], [lint])
    assert project.run("check", "--today", "2999-01-01").returncode == 0
    assert lints(project, "--since", "HEAD", "--today", last_day) == []
    assert lints(project, "--since", "HEAD", "--today", next_day) == []


def test_the_flag_outranks_the_variable_and_that_the_clock(project, monkeypatch):
    assert lints(project.write(IMAGE)) == []
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1900000000")
    assert (len(lints(project)), lints(project, "--today", "2020-01-01")) == (1, [])
    monkeypatch.delenv("SOURCE_DATE_EPOCH")
    assert len(lints(project)) == 1


@pytest.mark.parametrize("day", ["2030-02-30", "31.01.2030", "tomorrow"])
def test_what_is_no_day_is_an_error(project, day):
    done = project.write(IMAGE).run("check", "--today", day)
    assert (done.returncode, "is no date" in done.stderr) == (2, True)


def test_a_named_cluster_outranks_the_day(project):
    def under(release, day):
        project.write(CRON_JOB | {"seamlint.toml": f'lints."k8s/api-removed".options.kubernetes = "{release}"'})
        return project.run("check", "--today", day, "--fail-on", "warning").returncode

    assert [under("1.24", "2999-01-01"), under("1.25", "2020-01-01"), under("newest", "2020-01-01")] == [0, 1, 2]


def test_each_release_has_one_real_date(project):
    rows = project.rows("{ Repo { platform_release { platform @output version @output last_day @output } } }")
    assert len({(row["platform"], row["version"]) for row in rows}) == len(rows) > 100
    assert all(datetime.date.fromisoformat(row["last_day"]).year > 2010 for row in rows)


def test_each_removed_api_is_reported(project):
    lines = (ROOT / "adapters/links/support/kubernetes-removed-apis.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    objects = [
        f"apiVersion: {row[0]}\nkind: {kind}\nmetadata: {{name: a{i}}}\n"
        for i, row in enumerate(rows)
        for kind in row[1].split()
    ]
    project.write({"all.yaml": "---\n".join(objects)})
    assert len(lints(project, "--select", "k8s/api-removed", "--today", "2999-01-01")) == len(objects)
