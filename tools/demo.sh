#!/usr/bin/env bash
# Paints the demo scene, gives it four looks, and leaves them beside the original in build/demo.png.
set -euo pipefail

lacquer=build/bin/lacquer
scene=examples/demo/scene.wgsl
looks=(golden_hour noir comic vhs)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# paint SIZE OUTPUT [OPTION]...
paint() {
  ffmpeg -v error -y -f lavfi -i "color=size=$1" -frames:v 1 "$work/blank.png"
  $lacquer apply "$work/blank.png" -o "$work/scene.exr" -e $scene
  $lacquer apply "$work/scene.exr" -o "$work/$2.png" --no-tonemap "${@:3}"
}

paint 1600x900 large --look "examples/looks/${looks[0]}.look.toml"
paint 800x450 0
for i in 1 2 3; do paint 800x450 $i --look "examples/looks/${looks[i]}.look.toml"; done
ffmpeg -v error -y -i "$work/large.png" -i "$work/%d.png" \
  -filter_complex '[1]scale=400:225:flags=lanczos,tile=4x1[row];[0][row]vstack' -frames:v 1 build/demo.png

for look in "${looks[@]:0:2}"; do
  printf '\n== The plan for examples/looks/%s.look.toml\n' "$look"
  $lacquer explain --look "examples/looks/$look.look.toml"
done
printf '\nbuild/demo.png shows %s. Below it are the scene with no look, then: %s\n' "${looks[0]}" "${looks[*]:1}"
