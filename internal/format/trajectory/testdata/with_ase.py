"""Prints what ASE reads from Scree's files, and writes files of its own."""
import json

import ase.io
import ase.units
import numpy
from ase import Atoms

seen = {}
frames = ase.io.read("t.xyz.gz", index=":")
atoms = frames[-1]
seen["xyz"] = {
    "frames": len(frames), "time": atoms.info["Time"], "box": atoms.cell.lengths(), "pbc": atoms.pbc * 1,
    "position": atoms.positions, "velocity": atoms.arrays["velo"], "radius": atoms.arrays["radius"],
    "id": atoms.arrays["id"], "angle": atoms.arrays["angle"], "spin": atoms.arrays["angular_velocity"][:, 2],
    "orientation": atoms.arrays["orientation"], "stress_xy": atoms.arrays["stress_xy"],
}
ase.io.write("again.xyz", atoms)

frames = ase.io.read("t.dump", index=":")
atoms = frames[-1]
seen["dump"] = {
    "frames": len(frames), "box": atoms.cell.lengths(), "pbc": atoms.pbc * 1, "position": atoms.positions,
    "velocity": atoms.get_velocities() * 1000 * ase.units.fs,  # ASE takes a dump's unit of time for a picosecond
    "angle": atoms.arrays["v_angle"], "stress_xy": atoms.arrays["c_stress[4]"],
}

atoms = Atoms("HC", positions=[(1, 2, 0), (3.5, 4.25, 0)], cell=(8, 9, 1), pbc=(True, False, False), masses=(2, 4))
atoms.set_velocities([(0.5, -1, 0), (0, 0.25, 0)])
atoms.new_array("radius", atoms.get_masses() / 8)
ase.io.write("ase.xyz", atoms)
ase.io.write("ase.data", atoms, format="lammps-data")

print(json.dumps({f"{file} {key}": numpy.ravel(value).tolist() for file in seen for key, value in seen[file].items()}))
