"""weft-run, whose path is the argument. A shell that writes to the log stands in for a kernel with a mistake."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

WEFT_RUN = Path(sys.argv[1]).resolve()
EXAMPLE = str(WEFT_RUN.with_name("example-matrix-product"))
FIND = """echo '{"kind": "race"}' >>"$WEFT_CHECK_LOG" """


class WeftRun(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.temporary = self.folder / "temporary"
        self.temporary.mkdir()
        self.environment = {**os.environ, "TMPDIR": str(self.temporary), "OCL_ICD_VENDORS": "none"}

    def tearDown(self) -> None:
        self.assertEqual(list(self.temporary.iterdir()), [])

    def launch(self, *words: str, **settings: str) -> subprocess.CompletedProcess[str]:
        environment = {**self.environment, **settings}
        command = [str(WEFT_RUN), *words]
        return subprocess.run(command, env=environment, cwd=self.folder, capture_output=True, text=True, check=False)

    def test_runs_the_example_on_its_own_driver(self) -> None:
        result = self.launch()
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertIn("Weft", result.stdout)

    def test_takes_options_only_before_the_command(self) -> None:
        self.assertEqual(self.launch("echo", "--check", "--", "a  b").stdout, "--check -- a  b\n")
        self.assertEqual(self.launch("--", "--help").returncode, 127)
        self.assertIn("--profile", self.launch("--help").stdout)
        result = self.launch("--chekc", "echo", "ran")
        self.assertEqual((result.returncode, result.stdout), (125, ""))
        self.assertIn("'--chekc'", result.stderr)

    def test_ends_as_the_command_does(self) -> None:
        for options in [], ["--check"], ["--profile"], ["--profile", "--check"]:
            with self.subTest(options):
                self.assertEqual(self.launch(*options, "true").returncode, 0)
                self.assertEqual(self.launch(*options, "sh", "-c", "exit 7").returncode, 7)
                self.assertEqual(self.launch(*options, "sh", "-c", "kill -TERM $$").returncode, -signal.SIGTERM)
                self.assertEqual(self.launch(*options, "./missing").returncode, 127)
                self.assertEqual(self.launch(*options, "./temporary").returncode, 126)

    def test_passes_a_signal_on_and_still_sums_up(self) -> None:
        script = f"{FIND}; echo ready; exec sleep 600"
        command = [str(WEFT_RUN), "--check", "sh", "-c", script]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, env=self.environment, stdout=pipe, stderr=pipe, text=True) as process:
            assert process.stdout
            self.assertEqual(process.stdout.readline(), "ready\n")
            process.terminate()
            self.assertEqual(process.communicate()[1], "weft-run: 1 finding\n")
        self.assertEqual(process.returncode, -signal.SIGTERM)

    def test_checks_everything_unless_the_user_has_chosen(self) -> None:
        self.assertEqual(self.launch("--check", "printenv", "WEFT_CHECK").stdout, "all\n")
        self.assertEqual(self.launch("--check", "printenv", "WEFT_CHECK", WEFT_CHECK="races").stdout, "races\n")
        self.assertEqual(self.launch("--profile", "printenv", "WEFT_CHECK").stdout, "")

    def test_fails_after_a_finding(self) -> None:
        result = self.launch("--check", "sh", "-c", f"{FIND}; {FIND}")
        self.assertEqual((result.returncode, result.stderr), (1, "weft-run: 2 findings\n"))
        self.assertEqual(self.launch("--check", "sh", "-c", f"{FIND}; exit 7").returncode, 7)

    def test_counts_only_new_findings_in_the_users_log(self) -> None:
        log = self.folder / "log"
        self.assertEqual(self.launch("--check", "true", WEFT_CHECK_LOG="log").returncode, 0)
        self.assertFalse(log.exists())
        for lines in 1, 2:
            result = self.launch("--check", "sh", "-c", f"cd temporary; {FIND}", WEFT_CHECK_LOG="log")
            self.assertEqual((result.returncode, result.stderr), (1, "weft-run: 1 finding\n"))
            self.assertEqual(self.launch("--check", "true", WEFT_CHECK_LOG="log").returncode, 0)
            self.assertEqual(len(log.read_text().splitlines()), lines)

    def test_refuses_a_log_in_which_findings_would_be_lost(self) -> None:
        for log in "missing/log", "temporary":
            result = self.launch("--check", "echo", "ran", WEFT_CHECK_LOG=log)
            self.assertEqual((result.returncode, result.stdout), (125, ""))

    def test_profiles_this_run_of_all_processes(self) -> None:
        for _ in range(2):
            result = self.launch("--profile", "sh", "-c", '"$0" && cd / && "$0"', EXAMPLE, WEFT_TRACE="trace.json")
            self.assertEqual(result.returncode, 0, result.stderr)
        events = json.loads((self.folder / "trace.json").read_text())["traceEvents"]
        launches = [event for event in events if event.get("cat") == "kernel"]
        self.assertEqual(len({launch["pid"] for launch in launches}), 4)
        recent = launches[len(launches) // 2 :]
        heading, row = (line.split() for line in result.stderr.splitlines())
        self.assertEqual((heading[0], heading[-1]), ("kernel", "width"))
        self.assertEqual(row[:2], [recent[0]["name"], str(len(recent))])
        self.assertAlmostEqual(float(row[2]), sum(launch["dur"] for launch in recent) / 1000, delta=0.001)
        self.assertIn(str(recent[0]["args"]["width"]), " ".join(row[5:]))

    def test_ranks_kernels_and_their_widths_by_time(self) -> None:
        launches = [("a", 8, "draft", 1000), ("b", 1, "final", 6000), ("a", 32, "final", 3000)]
        lines = [
            json.dumps(
                {"name": name, "cat": "kernel", "dur": time, "args": {"width": width, "code": code}},
                separators=(",", ":"),
            )
            for name, width, code, time in launches
        ]
        result = self.launch("--profile", "sh", "-c", 'echo "$0" >"$WEFT_TRACE"', ",\n".join(lines))
        rows = [" ".join(line.split()) for line in result.stderr.splitlines()[1:]]
        self.assertEqual(rows, ["b 1 6.000 60.0% 6000.0 1", "a 2 4.000 40.0% 2000.0 32, 8 (draft)"])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
