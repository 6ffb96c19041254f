"""Looks into a case that failed: each of the student's calls, beside what the solution does."""

from __future__ import annotations

from typing import Any, Iterator, NoReturn

from . import Finish, Json
from .cases import CaseRun, with_program
from .dissection import Dissection
from .lessons import carried
from .trials import maker

# For one run, and for all of them, so that an answer comes at once.
STEPS_OF_A_RUN = 100_000
STEPS_IN_ALL = 600_000
# Of a chain of calls that never ended.
MOST_LINKS = 40
EFFECTS = ("value", "printed", "moves", "arguments")


class Inquiry:
    def __init__(self, job: Json, finish: Finish) -> None:
        self.finish = finish
        self.job = job
        self.own = {**job, "limits": {**job["limits"], "steps": STEPS_OF_A_RUN}}
        self.steps_left = STEPS_IN_ALL
        # By the name of one of the student's functions, that of the solution's which does its job.
        self.counterparts: dict[str, str] = {}
        self.answers: dict[tuple[str, ...], Json] = {}

    def perform(self) -> NoReturn:
        report = {"lookalikes": [list(self.trials_of(source)) for source in self.job["wrong"]]}
        self.finish({**report, **(self.comparison() if self.job["solution"] else {})})

    def trials_of(self, source: str) -> Iterator[Json]:
        job = with_program(self.job, source, self.job["limits"]["steps"])
        for case in self.job["cases"]:
            run = CaseRun(job, maker(case, job))
            outcome = run.perform(run.call, [job["function"]])
            yield {"trial": run.trial(outcome), "last_call": outcome["last_call"]}
            if outcome.get("limit"):
                return

    def comparison(self) -> Json:
        case = self.job["cases"][self.job["failed"]]
        own = Dissection(self.own, case)
        model = Dissection(self.solution_job(self.job["function"]), case)
        self.pair_functions(own.first_arguments(), model.first_arguments())
        self.compare_calls(own)
        suspects = sorted({call["function"] for call in own.calls if disagrees(call)})
        # A function that is given more than the case is may mean something else by it.
        main = own.calls[0] if own.calls else {"function": "", "arguments": []}
        is_as_asked = len(main["arguments"]) == len(own.run.arguments)
        helpers = [name for name in suspects if name != self.job["function"] or not is_as_asked]
        return {
            "calls": own.calls,
            "is_whole": own.run.observer is not None,
            "mended": {name: self.mended(name, case) for name in helpers},
            "in_right_cases": self.calls_in_right_cases(helpers),
        }

    def solution_job(self, function: str) -> Json:
        return {
            **with_program(self.job, self.job["solution"], STEPS_OF_A_RUN),
            "function": function,
        }

    def pair_functions(self, own: dict[str, list[str]], models: dict[str, list[str]]) -> None:
        """Two do the same job if they are first given the same, and best of all have one name."""
        main = self.job["function"]
        for name, given in own.items():
            alike = [other for other in models if models[other] == given]
            others = [other for other in alike if other != main and other not in own]
            if name in alike:
                self.counterparts[name] = name
            elif name != main and len(others) == 1:
                self.counterparts[name] = others[0]

    def compare_calls(self, own: Dissection) -> None:
        """Go down from the first call, into any that is not just as the solution's."""
        inner: dict[int | None, list[int]] = {}
        for number, call in enumerate(own.calls):
            call["has_counterpart"] = call["function"] in self.counterparts and number in own.copies
            inner.setdefault(call["caller"], []).append(number)
        waiting, links = inner.get(None, [])[::-1], 0
        while waiting and self.steps_left > 0 and links < MOST_LINKS:
            number = waiting.pop()
            call = own.calls[number]
            if call["has_counterpart"]:
                call.update(self.second_opinions(own, number))
                links += "trial" not in call
                if call["solution"]["value"] is None or not disagrees(call):
                    continue
            waiting += inner.get(number, [])[::-1]

    def second_opinions(self, own: Dissection, number: int) -> Json:
        """Make a call afresh, with the solution's function and then with the student's own."""
        call = own.calls[number]

        def make_arguments(names: Json) -> list[Any]:
            return list(carried(own.copies[number], own.run.scopes.names, names))

        key = (call["function"], *call["arguments"])
        if key not in self.answers:
            run = CaseRun(self.solution_job(self.counterparts[call["function"]]), make_arguments)
            self.answers[key] = {"solution": run.tried(), "solution_recurses": run.recurses}
            self.steps_left -= self.answers[key]["solution"]["steps"] + 50
        answer = self.answers[key]
        if "trial" in call and "alone" not in answer and answer["solution"]["value"] is not None:
            run = CaseRun({**self.own, "function": call["function"]}, make_arguments)
            answer.update(alone=run.tried(), recurses_alone=run.recurses)
            self.steps_left -= answer["alone"]["steps"]
        return answer

    def mended(self, name: str, case: Json) -> Json:
        """Try the case with the solution's function in place of one of the student's."""
        lender = CaseRun(self.solution_job(self.counterparts[name]), lambda _: [])
        lender.perform(lambda _: "", [self.counterparts[name]])
        run = CaseRun(self.own, maker(case, self.own))

        def call(names: Json) -> str:
            shared = [*run.scopes.common, *run.scopes.given]
            lender.scopes.names.update({each: names[each] for each in shared if each in names})
            names[name] = lender.scopes.names[self.counterparts[name]]
            return run.call(names)

        return run.trial(run.perform(call, [self.job["function"]]))

    def calls_in_right_cases(self, helpers: list[str]) -> list[Json]:
        """Return where these differ from the solution's, even when all comes out right."""
        found: list[Json] = []
        for place in self.job["passed"] if helpers else []:
            own = Dissection(self.own, self.job["cases"][place])
            for number in own.copies:
                call = own.calls[number]
                if call["function"] in helpers and call["is_recursive"] and self.steps_left > 0:
                    call.update(self.second_opinions(own, number))
                    found += [call] if disagrees(call) else []
        return found


def disagrees(call: Json) -> bool:
    if "solution" not in call:
        return False
    return any(call.get("trial", {}).get(effect) != call["solution"][effect] for effect in EFFECTS)
