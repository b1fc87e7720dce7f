"""Runs a ROS 2 launch file with stand-ins for ROS's Python modules, to see what it would start."""

import runpy
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock


def launch(share, file, **given):
    """The keyword arguments of each node. Any other package's launch file counts as one."""
    values = dict(given)

    def declare(name, default_value, choices=None):
        assert values.setdefault(name, default_value) in (choices or [values[name]])
        return []

    def include(source, launch_arguments):
        arguments = dict(launch_arguments)
        if source.startswith(str(share)):
            return launch(share, Path(source).name, **{**values, **arguments})
        return [{"executable": Path(source).name, **arguments}]

    def flatten(lists):
        return [node for nodes in lists for node in nodes]

    modules = {
        "ament_index_python.packages": {
            "get_package_share_path": lambda name: share if name == share.name else Path(name)},
        "launch": {"LaunchDescription": flatten},
        "launch.actions": {
            "AppendEnvironmentVariable": lambda *_: [], "DeclareLaunchArgument": declare,
            "GroupAction": flatten, "IncludeLaunchDescription": include,
            "OpaqueFunction": lambda function: flatten(function(None))},
        "launch.conditions": {"IfCondition": lambda setting: setting.perform(None) == "true"},
        "launch.launch_description_sources": {"PythonLaunchDescriptionSource": str},
        "launch.substitutions": {
            "LaunchConfiguration": lambda name: SimpleNamespace(perform=lambda _: values[name])},
        "launch_ros.actions": {"Node": lambda condition=True, **node: [node] * condition},
        "launch_ros.parameter_descriptions": {"ParameterValue": lambda text, value_type: text},
    }

    with mock.patch.dict(sys.modules, {name: SimpleNamespace(**members)
                                       for name, members in modules.items()}):
        return runpy.run_path(str(share / "launch" / file))["generate_launch_description"]()


def find_node(nodes, executable):
    node, = (node for node in nodes if node["executable"] == executable)
    return node
