const lines = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const [R, C, T] = lines[0].trim().split(' ').map(Number);
let room = lines.slice(1, R + 1).map((l) => l.trim().split(' ').map(Number));

const upper = room.findIndex((row) => row[0] === -1);
const lower = upper + 1;
const dirs = [[0, 1], [0, -1], [1, 0], [-1, 0]];

function spread() {
  const next = room.map((row) => [...row]);
  for (let r = 0; r < R; r++) {
    for (let c = 0; c < C; c++) {
      if (room[r][c] <= 0) continue;
      const piece = Math.floor(room[r][c] / 5);
      for (const [dr, dc] of dirs) {
        const nr = r + dr;
        const nc = c + dc;
        if (nr < 0 || nr >= R || nc < 0 || nc >= C || room[nr][nc] === -1) continue;
        next[nr][nc] += piece;
        next[r][c] -= piece;
      }
    }
  }
  room = next;
}

function circulate() {
  const old = room.map((row) => [...row]);
  for (let c = 1; c < C; c++) {
    room[upper][c] = c === 1 ? 0 : old[upper][c - 1];
    room[lower][c] = c === 1 ? 0 : old[lower][c - 1];
    room[0][c - 1] = old[0][c];
    room[R - 1][c - 1] = old[R - 1][c];
  }
  for (let r = 0; r < upper; r++) {
    room[r][C - 1] = old[r + 1][C - 1];
    if (r > 0) room[r][0] = old[0][0];
  }
  for (let r = R - 1; r > lower; r--) {
    room[r][C - 1] = old[r - 1][C - 1];
    if (r < R - 1) room[r][0] = old[r + 1][0];
  }
}

for (let t = 0; t < T; t++) {
  spread();
  circulate();
}
console.log(room.flat().reduce((s, v) => s + v, 0) + 2);
