import java.io.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        String text = br.readLine().trim();
        String motif = br.readLine().trim();
        int len = motif.length();

        StringBuilder window = new StringBuilder(text.substring(0, len - 1));
        int count = 0;
        int first = -1;
        for (int end = len - 1; end < text.length(); end++) {
            window.append(text.charAt(end));
            if (motif.contentEquals(window)) {
                count++;
                if (first < 0) first = end - len + 2;
            }
            window.deleteCharAt(0);
        }
        System.out.println(count + " " + first);
    }
}
