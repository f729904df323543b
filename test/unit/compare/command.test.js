import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, glbscope } from '../../fixtures/cli.js';
import { GltfBuilder, tempFile } from '../../fixtures/gltf.js';

function model(height, name = 'Sail') {
  const builder = new GltfBuilder();
  builder.draw({ attributes: { POSITION: builder.positions([0, 0, 0, 1, 0, 0, 0, height, 0]) } });
  builder.json.meshes[0].name = name;
  return builder.glb();
}

const HOSTILE = 'Sail \u001b[2J| <b>x</b>';
const [low, high] = [tempFile('low.glb', model(1, HOSTILE)), tempFile('high.glb', model(1.5, HOSTILE))];

test('--json has the promised fields, and the exit code is the verdict', () => {
  const { status, stdout } = glbscope('diff', low, high, '--json');
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    verdict: 'different',
    changes: [
      { kind: 'changed', subject: 'mesh', name: HOSTILE, a: '/meshes/0', b: '/meshes/0', details: [{ max: 0.5 }] },
    ],
    packaging: expect.any(Array),
    geometry: { maxDeviation: 0.5, diagonal: expect.closeTo(Math.hypot(1, 1.5)) },
  });
  expect(glbscope('diff', low, high, '--tolerance', '0.6').status).toBe(0);
});

test('a name stays text in the terminal and in Markdown', () => {
  expect(glbscope('diff', low, high).stdout).toContain('mesh "Sail \\u001b[2J| <b>x</b>"');
  const row = glbscope('diff', low, high, '--markdown')
    .stdout.split('\n')
    .find((line) => line.startsWith('| changed'));
  expect(row.split(/(?<!\\)\|/)).toHaveLength(6);
  expect(row).not.toMatch(/(?<!\\)<b>/);
});

test.each([
  [[low, high, '--tolerance', 'loose'], /exact, noise, lossy/],
  [[low], /two files/],
  [[low, tempFile('notes.glb', 'Not a model at all.')], /notes\.glb/],
])('a run that cannot compare exits with 2 and one line (%#)', (args, message) => {
  const { status, stdout, stderr } = glbscope('diff', ...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(message)]);
});

describe('git', () => {
  const cwd = dirname(tempFile('repository/.gitattributes', '*.glb diff=glb\n'));
  const command = `"${process.execPath}" "${CLI}" diff`;
  const settings = [
    'user.name=Test',
    'user.email=test@example.com',
    `diff.glb.command=${command} --`,
    `difftool.glbscope.cmd=${command} "$LOCAL" "$REMOTE"`,
  ];
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null' };
  const git = (...args) =>
    spawnSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], { cwd, env, encoding: 'utf8' });

  test('runs it as a diff driver and as a difftool, through changed, broken and new files', () => {
    git('init');
    for (const name of ['a boat.glb', 'broken.glb']) tempFile(`repository/${name}`, model(1));
    git('add', '.');
    git('commit', '-m', 'First');
    tempFile('repository/a boat.glb', model(1.5));
    tempFile('repository/broken.glb', 'Not a model at all.');
    tempFile('repository/new.glb', model(2));
    git('add', '.');

    const driven = git('diff', '--cached');
    expect(driven.status).toBe(0);
    expect(driven.stdout).toMatch(
      /a\/a boat\.glb[^]*changed +mesh "Sail"[^]*500 mm[^]*broken\.glb could not be compared[^]*b\/new\.glb is new/,
    );
    expect(git('difftool', '--cached', '--no-prompt', '--tool=glbscope', 'a boat.glb').stdout).toMatch(
      /changed +mesh "Sail"/,
    );
  });
});
