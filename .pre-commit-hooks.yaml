- id: hullcheck
  name: hullcheck
  description: Audits the collision in staged FBX, glTF and Unreal files. The hullcheck program must be on PATH.
  entry: hullcheck hook run
  args: [--] # A file's name may start with a dash. Here, and not in `entry`, a project can put flags before it.
  language: system
  files: (?i)\.(fbx|gltf|glb|bin|glbin|glbuf|uasset|layout\.xml)$
  always_run: true # A deleted side file matters too, and is not passed.
  require_serial: true # It uses every core itself.
