import java.nio.charset.StandardCharsets;
import java.sql.*;
import java.util.StringJoiner;

/** Runs the statements on standard input, which NUL separates, and prints their rows with tabs. Takes a URL. */
public class Batch {
  public static void main(String[] args) throws Exception {
    try (Connection connection = DriverManager.getConnection(args[0])) {
      for (String text : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\0")) {
        try (PreparedStatement statement = connection.prepareStatement(text)) {
          if (statement.execute()) print(statement.getResultSet());
        }
      }
    } catch (SQLException e) {
      System.err.println("ERROR " + e.getErrorCode() + ": " + e.getMessage());
      System.exit(1);
    }
  }

  static void print(ResultSet rows) throws SQLException {
    while (rows.next()) {
      StringJoiner line = new StringJoiner("\t", "", "\n");
      for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
        line.add(rows.getString(i) == null ? "NULL" : rows.getString(i));
      }
      System.out.writeBytes(line.toString().getBytes(StandardCharsets.UTF_8));
    }
    System.out.flush();
  }
}
