import java.io.*;
import java.util.*;

public class Main {
    static int R, C, K;
    static int[][] temp;
    static boolean[][][] wall;
    static int[] dr = {-1, 0, 1, 0};
    static int[] dc = {0, 1, 0, -1};
    static List<int[]> heaters = new ArrayList<>();
    static List<int[]> checks = new ArrayList<>();

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(br.readLine());
        R = Integer.parseInt(st.nextToken());
        C = Integer.parseInt(st.nextToken());
        K = Integer.parseInt(st.nextToken());
        temp = new int[R][C];
        wall = new boolean[R][C][4];
        int[] toDir = {0, 1, 3, 0, 2};
        for (int i = 0; i < R; i++) {
            st = new StringTokenizer(br.readLine());
            for (int j = 0; j < C; j++) {
                int v = Integer.parseInt(st.nextToken());
                if (v == 5) checks.add(new int[]{i, j});
                else if (v > 0) heaters.add(new int[]{i, j, toDir[v]});
            }
        }
        int W = Integer.parseInt(br.readLine().trim());
        for (int i = 0; i < W; i++) {
            st = new StringTokenizer(br.readLine());
            int r = Integer.parseInt(st.nextToken()) - 1;
            int c = Integer.parseInt(st.nextToken()) - 1;
            int t = Integer.parseInt(st.nextToken());
            wall[r][c][t] = true;
            wall[r + dr[t]][c + dc[t]][t + 2] = true;
        }

        int chocolate = 0;
        while (true) {
            for (int[] h : heaters) {
                wind(h[0] + dr[h[2]], h[1] + dc[h[2]], h[2], 5, new boolean[R][C]);
            }
            adjust();
            chocolate++;
            if (chocolate >= 100) {
                chocolate = 101;
                break;
            }
            if (isWarm()) break;
        }
        System.out.println(chocolate);
    }

    static boolean open(int r, int c, int d) {
        int nr = r + dr[d], nc = c + dc[d];
        return nr >= 0 && nr < R && nc >= 0 && nc < C && !wall[r][c][d];
    }

    static void wind(int r, int c, int d, int power, boolean[][] visited) {
        if (power == 0 || visited[r][c]) return;
        visited[r][c] = true;
        temp[r][c] += power;
        if (open(r, c, d)) wind(r + dr[d], c + dc[d], d, power - 1, visited);
        for (int s : new int[]{(d + 1) % 4, (d + 3) % 4}) {
            if (open(r, c, s) && open(r + dr[s], c + dc[s], d)) {
                wind(r + dr[s] + dr[d], c + dc[s] + dc[d], d, power - 1, visited);
            }
        }
    }

    static void adjust() {
        int[][] next = new int[R][C];
        for (int r = 0; r < R; r++) {
            for (int c = 0; c < C; c++) {
                next[r][c] = temp[r][c];
                for (int d = 0; d < 4; d++) {
                    if (open(r, c, d)) next[r][c] += (temp[r + dr[d]][c + dc[d]] - temp[r][c]) / 4;
                }
                boolean edge = r == 0 || c == 0 || r == R - 1 || c == C - 1;
                if (edge && next[r][c] > 0) next[r][c]--;
            }
        }
        temp = next;
    }

    static boolean isWarm() {
        for (int[] p : checks) {
            if (temp[p[0]][p[1]] < K) return false;
        }
        return true;
    }
}
