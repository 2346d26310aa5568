"""Files of accepted findings that the first release wrote keep hiding what they hid."""

from pathlib import Path

import pytest
from conftest import ROOT, read_case

WRITTEN = read_case(Path(__file__).with_name("accepted_version_1.txtar"))[1]


@pytest.mark.parametrize("case", WRITTEN)
def test_each_entry_still_hides_its_finding(project, case):
    header, files = read_case(ROOT / "fixtures" / case)
    project.commit_case(files).write({".seamlint/accepted.txt": WRITTEN[case]})
    report = project.report("check", "--select", header["lint"])
    assert (report["findings"], report["summary"]["accepted"]) == ([], WRITTEN[case].count(f" | {header['lint']} | "))
