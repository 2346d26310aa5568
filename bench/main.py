"""Times seamlint beside its peers, and prints the table of docs/performance.md."""

import argparse
import sys

import check_jobs
import editor_jobs
import engine_jobs
import fleet_jobs
import package_jobs
import semver_jobs
from measure import WorkNotDone, print_header

JOBS = {
    job.__name__: job
    for job in (
        check_jobs.monorepo,
        check_jobs.projects,
        check_jobs.syntax,
        check_jobs.charts,
        package_jobs.knip,
        package_jobs.deptry,
        package_jobs.lychee,
        package_jobs.workspaces,
        semver_jobs.python,
        semver_jobs.cpp,
        semver_jobs.rust,
        engine_jobs.engine,
        check_jobs.growth,
        semver_jobs.libraries,
        check_jobs.reports,
        check_jobs.cases,
        editor_jobs.edits,
        editor_jobs.long_session,
        fleet_jobs.fleet,
    )
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"any of {', '.join(JOBS)} (default: all)")
    names = parser.parse_args().jobs or list(JOBS)
    if unknown := set(names) - set(JOBS):
        parser.error(f"there is no job {', '.join(unknown)}")

    print_header()
    status = 0
    for name in names:
        try:
            JOBS[name]()
        except WorkNotDone as problem:
            print(f"{name}: {problem}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
