"""The longest that the window goes without drawing during slow work, at 10,000 attempts, and how soon Stop works.

Run: python -m tests.benchmarks.stalls FOLDER [WORD...] (see `sites`). A timer that should fire every 5 ms notes each
gap. Given words, it times only the jobs whose names hold one. All of them take ten minutes, and 3 GB for files.
"""

import sys
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from screener.practice import ALL_ROLES_LOGIN, PASSWORD
from screener.store import worklist_cache
from screener.store.keys import STANDARD_COST, Keys, Slot, new_key
from tests.benchmarks.sites import LARGE, kept, open_site
from tests.benchmarks.window import settle, window_on
from tests.ui.window.driving import LEUKEMIA, choose_file, dialog, fill, press
from ui.kit import background
from ui.kit.background import Task
from ui.kit.dialogs.waiting import wait_for
from ui.kit.widgets.panels import ProgressLine
from ui.pages.protocols.activation import ActivationDialog
from ui.shell.desk import sections

GOAL_MS = 100
STOP_AFTER_MS = 1500


class Timing(NamedTuple):
    seconds: float  # Counted from Stop, if that was pressed.
    stall_ms: float
    # The same in processor time, which says more when other programs are busy.
    used_seconds: float
    used_stall_ms: float


def longest_gap_ms(moments):
    return max(later - earlier for earlier, later in pairwise(moments)) * 1000


def watch(window, act, stop_after_ms=None):
    """Time `act` until the work that it starts in the background has ended too."""
    used = [process_time()]
    beats, stops, loop, timer = [perf_counter()], [], QEventLoop(), QTimer(interval=5)

    def beat():
        beats.append(perf_counter())
        used.append(process_time())
        if stop_after_ms and not stops and beats[-1] - beats[0] > stop_after_ms / 1000:
            for line in (dialog() or window).findChildren(ProgressLine):
                if line.stop.isVisible():
                    stops.append(beats[-1])
                    line.stop.click()
        is_quiet = has_acted and len(beats) > 3 and not background._unfinished
        if is_quiet and not any(task.is_running for task in window.findChildren(Task)):
            loop.quit()

    has_acted = False
    timer.timeout.connect(beat)
    timer.start()
    act()
    has_acted = True
    loop.exec()
    timer.stop()
    return Timing(beats[-1] - (stops or beats)[0], longest_gap_ms(beats), used[-1] - used[0], longest_gap_ms(used))


def everyday_steps(window):
    desk, first = window.desk, window.desk.page.table.rows[0].attempt_id

    def derive_key():
        wait_for(window, "Signing in", lambda: Slot.wrap(Keys(new_key()), "login", "password", STANDARD_COST))

    def forget_open_rows():
        with desk.workspace._context.database.writing() as rows:
            worklist_cache.mark_open_stale(rows)

    def new_day():
        wait_for(window, "Standing in for midnight", forget_open_rows)
        desk.refresh()

    return {
        "Deriving a password's key": derive_key,
        "The first worklist of a day": new_day,
        "The first candidate of a sitting": lambda: desk.open_candidate(first),
        "The first summary's preview": lambda: desk.candidate.header.print.click(),
        "Closing it": lambda: QApplication.activeModalWidget().close(),
        **{f"{each.title}, first shown": lambda key=each.key: desk.go_to(key) for each in sections()[1:]},
    }


def log_steps(page):
    header = page.screening.table.horizontalHeader()
    return {
        "Log: the flow": lambda: page.tabs.setCurrentIndex(1),
        "Log: the reasons": lambda: page.tabs.setCurrentIndex(2),
        "Log: the code list": lambda: page.tabs.setCurrentIndex(4),
        "Log: the screening log": lambda: page.tabs.setCurrentIndex(0),
        "Log: a search's first letter": lambda: page.screening.search.setText("b"),
        "Log: its second": lambda: page.screening.search.setText("bl"),
        "Log: clearing it": page.screening.search.clear,
        "Log: sorting by standing": lambda: header.setSortIndicator(4, Qt.SortOrder.AscendingOrder),
        "Log: sorting by stage": lambda: header.setSortIndicator(5, Qt.SortOrder.AscendingOrder),
        "Log: a filter": lambda: page.screening.filters[0].setCurrentIndex(1),
        "Log: no filter": lambda: page.screening.filters[0].setCurrentIndex(0),
        "Log: sorting by reason": lambda: header.setSortIndicator(header.count() - 1, Qt.SortOrder.AscendingOrder),
    }


def jobs(desk, out):
    """By name: the page, and what starts the job there."""

    def saving(button, name):
        return lambda: (press(desk.page, button), choose_file(out / name))

    def from_menu(text):
        next(each for each in desk.page.menu.actions() if each.text().startswith(text)).trigger()

    def submit(values):
        fill(dialog(), values)
        dialog().submit()

    def everything():
        from_menu("Everything")
        dialog().submit()
        choose_file(out / "all.json")

    def recent_packet():
        from_menu("Packet of recent")
        submit({"Last visit": "t-25"})
        choose_file(out / "packet.pdf")

    def restore():
        press(desk.page, "Restore a backup")
        newest = max(
            desk.workspace.backups.status().folder.glob("*.screener-backup"), key=lambda file: file.stat().st_mtime
        )
        where = {"Backup file": newest, "Empty folder": out / "restored"}
        submit({**where, "Login": ALL_ROLES_LOGIN, "Password or recovery key": PASSWORD})

    def rare_entries():
        desk.page.action.choose("")
        desk.page.action.choose("restored")

    return {
        "Reading the log": ("log", desk.refresh),
        "The log as XLSX": ("log", saving("Sponsor's log", "log.xlsx")),
        "The log as PDF": ("log", saving("Save as", "log.pdf")),
        "The log's preview": ("log", lambda: press(desk.page, "Print")),
        "SDTM": ("log", lambda: (from_menu("SDTM"), submit({"Folder": out}))),
        "Everything, as JSON": ("log", everything),
        "A packet of recent changes": ("log", recent_packet),
        "The chase list's preview": ("chase", lambda: press(desk.page, "Print")),
        "The audit trail as CSV": ("audit", saving("Export CSV", "trail.csv")),
        "Searching the whole audit trail": ("audit", rare_entries),
        "An amendment's impact": ("protocols", lambda: ActivationDialog(desk, desk.workspace, LEUKEMIA).open()),
        "Verifying": ("backup", lambda: press(desk.page, "Verify")),
        "Backing up": ("backup", lambda: press(desk.page, "Back up now")),
        "Restoring": ("backup", restore),
    }


def close_dialogs():
    while dialog():
        dialog().reject()
    settle()


def main(folder, *words):
    with open_site(kept(folder), LARGE) as workspace, TemporaryDirectory(dir=folder) as out:
        window, stalls = window_on(workspace), []
        desk = window.desk

        def is_wanted(name):
            return not words or any(word in name for word in words)

        def time(name, act, stopped=""):
            took, stall, used, used_stall = watch(window, act)
            stalls.append(stall)
            print(f"{name:36} {took:6.2f} s ({used:6.2f}) {stall:6.0f} ms ({used_stall:4.0f}) {stopped}", flush=True)

        watch(window, lambda: None)  # Signing in starts a few chores, which are not what is being timed.
        print(f"{'Wall clock (processor time)':36} {'Takes':>17} {'Longest stall':>16}  Stops within")
        for name, act in everyday_steps(window).items():
            if is_wanted(name):
                time(name, act)
        if is_wanted("Log:"):
            watch(window, lambda: desk.go_to("log"))
            for name, act in log_steps(desk.page).items():
                time(name, act)
        draft = workspace.amendments.drafts().get(LEUKEMIA) or workspace.amendments.start(LEUKEMIA)
        for name, (page, act) in jobs(desk, Path(out)).items():
            if is_wanted(name):
                if desk._section != page:
                    watch(window, lambda page=page: desk.go_to(page))
                stopped = watch(window, act, STOP_AFTER_MS)
                stalls.append(stopped.stall_ms)
                close_dialogs()
                for finished in Path(out).glob("*.*"):  # Or it would ask whether to replace the file.
                    finished.unlink()
                time(name, act, f"{stopped.seconds:11.1f} s")
                close_dialogs()
        workspace.amendments.discard(LEUKEMIA, seen=draft.revision)
        return int(max(stalls) > GOAL_MS)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), *sys.argv[2:]))
