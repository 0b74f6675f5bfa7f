"""Puts the bundle in the wheel, so that an installed patrec needs neither Node nor a network."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from patrec.course.publish import course_files
        from tools.bundle import BUNDLE, make_bundle
        from tools.reference import REFERENCE, write_reference
        from tools.steps import exclusively

        with exclusively():
            make_bundle()
            write_reference()
        if version != "editable":
            build_data["force_include"][str(BUNDLE)] = "patrec/site/static"
            build_data["force_include"][str(REFERENCE)] = "patrec/site/reference"
            course_files((), lessons := BUNDLE.with_name("lessons"))
            build_data["force_include"][str(lessons)] = "patrec/site/lessons"
