"""Writes Mortise's sample models. The same sources always give the same bytes."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import assembly
import cad_arm
import conveyor
import glb
import paper
import planar_arm
import planetary
import robot
import slider_crank
import vrml

ENCODERS = {".glb": glb.encode, ".wrl": vrml.encode}


def files() -> Iterator[tuple[Path, bytes]]:
    samples = [
        ("paper", paper.meshes(), paper.assemblies()),
        ("service-robot", robot.meshes(), robot.assemblies()),
        ("slider-crank", slider_crank.meshes(), slider_crank.assemblies()),
        ("planar-arm", planar_arm.meshes(), planar_arm.assemblies()),
        ("planetary", planetary.meshes(), planetary.assemblies()),
        ("conveyor", conveyor.meshes(), conveyor.assemblies()),
    ]
    for folder, meshes, assemblies in samples:
        for name, shapes in meshes.items():
            yield Path(folder, name), ENCODERS[Path(name).suffix](shapes)
        for name, contents in assemblies.items():
            yield Path(folder, name), assembly.encode(contents)

    yield Path("cad-arm/cad-arm.glb"), glb.encode_tree(cad_arm.product())
    yield Path("conveyor/conveyor.csv"), conveyor.motion()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 models/generator", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).resolve().parents[1],
                        help="where to write them; by default models/")
    folder = parser.parse_args().folder

    for name, contents in files():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)


if __name__ == "__main__":
    main()
