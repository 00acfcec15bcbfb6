#!/usr/bin/env bash
# Renders the showcase scene, gives it four looks, and leaves them all in build/demo.png.
set -euo pipefail

lacquer=build/bin/lacquer
scene=examples/showcase.scene.toml
looks=(golden_hour noir comic vhs)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

$lacquer render $scene -o "$work/scene.png" --size 1600x900 --samples 4
ffmpeg -v error -i "$work/scene.png" -vf scale=800:450:flags=lanczos "$work/half.png"
for i in "${!looks[@]}"; do
  $lacquer apply "$work/half.png" -o "$work/$i.png" --look "examples/looks/${looks[i]}.look.toml"
done
ffmpeg -v error -y -i "$work/scene.png" -i "$work/%d.png" \
  -filter_complex '[1]scale=400:225:flags=lanczos,tile=4x1[row];[0][row]vstack' -frames:v 1 build/demo.png

printf '== The plan for examples/looks/%s.look.toml\n' "${looks[1]}"
$lacquer explain --look "examples/looks/${looks[1]}.look.toml"
printf '\nbuild/demo.png shows %s, and below it these looks: %s\n' $scene "${looks[*]}"
