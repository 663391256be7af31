import java.util.Scanner;

public class Main {
    static int R, C, T;
    static int[][] map;
    static int cleaner = -1;
    static final int[][] DIR = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

    static void spread() {
        int[][] tmp = new int[R][C];
        for (int i = 0; i < R; i++) {
            for (int j = 0; j < C; j++) {
                if (map[i][j] == -1) {
                    tmp[i][j] = -1;
                    continue;
                }
                int cnt = 0;
                for (int[] d : DIR) {
                    int ni = i + d[0], nj = j + d[1];
                    if (ni < 0 || nj < 0 || ni >= R || nj >= C) continue;
                    if (map[ni][nj] == -1) continue;
                    tmp[ni][nj] += map[i][j] / 5;
                    cnt++;
                }
                tmp[i][j] += map[i][j] - map[i][j] / 5 * cnt;
            }
        }
        map = tmp;
    }

    static void operate() {
        int top = cleaner, bot = cleaner + 1;
        for (int i = top - 1; i > 0; i--) map[i][0] = map[i - 1][0];
        for (int i = 1; i < C; i++) map[0][i - 1] = map[0][i];
        for (int i = 1; i <= top; i++) map[i - 1][C - 1] = map[i][C - 1];
        for (int i = C - 1; i > 1; i--) map[top][i] = map[top][i - 1];
        map[top][1] = 0;

        for (int i = bot + 2; i < R; i++) map[i - 1][0] = map[i][0];
        for (int i = 1; i < C; i++) map[R - 1][i - 1] = map[R - 1][i];
        for (int i = R - 1; i > bot; i--) map[i][C - 1] = map[i - 1][C - 1];
        for (int i = C - 1; i > 1; i--) map[bot][i] = map[bot][i - 1];
        map[bot][1] = 0;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        R = sc.nextInt();
        C = sc.nextInt();
        T = sc.nextInt();
        map = new int[R][C];
        for (int i = 0; i < R; i++) {
            for (int j = 0; j < C; j++) {
                map[i][j] = sc.nextInt();
                if (map[i][j] == -1 && cleaner == -1) cleaner = i;
            }
        }
        for (int t = 0; t < T; t++) {
            spread();
            operate();
        }
        int result = 0;
        for (int i = 0; i < R; i++) {
            for (int j = 0; j < R; j++) {
                if (map[i][j] > 0) result += map[i][j];
            }
        }
        System.out.println(result);
    }
}
