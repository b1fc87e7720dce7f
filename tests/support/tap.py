"""A pytest plugin that reports in the Test Anything Protocol, one line to a case."""


class TapReport:
    def __init__(self):
        self.count = 0
        self.phases = []

    def write(self, name, reports):
        failed = [report for report in reports if report.failed]
        skipped = [report for report in reports if report.skipped]
        self.count += 1

        line = f"{'not ok' if failed else 'ok'} {self.count} {name.replace('#', '_')}"
        if skipped and not failed:
            line += " # SKIP " + skipped[0].longreprtext.rpartition("Skipped: ")[2].rstrip("')")
        print(line)

        for report in failed:
            for text in [report.longreprtext, report.capstdout, report.capstderr]:
                for detail in text.splitlines():
                    print("#", detail)

    def pytest_collectreport(self, report):
        if not report.passed:
            self.write(report.nodeid, [report])

    def pytest_runtest_logreport(self, report):
        self.phases.append(report)

    def pytest_runtest_logfinish(self, nodeid):
        self.write(nodeid, self.phases)
        self.phases = []

    def pytest_sessionfinish(self):
        print(f"1..{self.count}", flush=True)
