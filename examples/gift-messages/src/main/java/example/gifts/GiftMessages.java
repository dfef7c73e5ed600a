package example.gifts;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.tallyhouse.api.ExternalOrderData;
import org.tallyhouse.api.OSIArchiveSuccessExternalActionUE;
import org.tallyhouse.api.OSIGetExternalOrderArchiveInputUE;
import org.tallyhouse.api.OSIGetExternalOrderLineArchiveInputUE;
import org.tallyhouse.api.QueryBuilder;
import org.tallyhouse.api.RestoreExternalOrderDataUE;
import org.w3c.dom.Element;

/** Moves the rows of the table gift_message into the archive with their order, and back again. */
public class GiftMessages
    implements OSIGetExternalOrderArchiveInputUE,
        OSIGetExternalOrderLineArchiveInputUE,
        OSIArchiveSuccessExternalActionUE,
        RestoreExternalOrderDataUE {

  private static final String TAG = "GiftMessage";
  private static final String BY_KEY =
      " WHERE order_no = ? AND enterprise_code = ? AND line_no = ?";
  private static final String SELECT = "SELECT message FROM gift_message" + BY_KEY;
  private static final String DELETE_ROWS = "DELETE FROM gift_message" + BY_KEY;
  private static final String INSERT = "INSERT INTO gift_message VALUES (?, ?, ?, ?)";

  @Override
  public Element getExternalOrderArchiveInput(Connection connection, Element order)
      throws SQLException {
    return message(connection, order, "");
  }

  @Override
  public Element getExternalOrderLineArchiveInput(
      Connection connection, Element order, Element line) throws SQLException {
    String lineNo = line.getAttribute("PrimeLineNo");
    return lineNo.isEmpty() ? null : message(connection, order, lineNo);
  }

  /** Deletes only what the archive has, and not a message that was written or changed since. */
  @Override
  public void onArchiveSuccess(Connection connection, List<ExternalOrderData> archived)
      throws SQLException {
    for (ExternalOrderData data : archived) {
      if (isOurs(data)) {
        new QueryBuilder(DELETE_ROWS + " AND message = ?", row(data)).update(connection);
      }
    }
  }

  @Override
  public boolean restoreExternalOrderData(Connection connection, ExternalOrderData data)
      throws SQLException {
    if (isOurs(data)
        && find(connection, data.orderNo(), data.enterpriseCode(), data.primeLineNo()).isEmpty()) {
      new QueryBuilder(INSERT, row(data)).update(connection);
    }
    return isOurs(data);
  }

  private static Element message(Connection connection, Element order, String lineNo)
      throws SQLException {
    List<String> found =
        find(
            connection,
            order.getAttribute("OrderNo"),
            order.getAttribute("EnterpriseCode"),
            lineNo);
    if (found.isEmpty()) {
      return null;
    }
    Element message = order.getOwnerDocument().createElement(TAG);
    message.setAttribute("Text", found.get(0));
    return message;
  }

  private static List<String> find(Connection connection, Object... key) throws SQLException {
    return new QueryBuilder(SELECT, key).list(connection, row -> row.getString(1));
  }

  /** Other extensions' data comes by as well. */
  private static boolean isOurs(ExternalOrderData data) {
    return data.element().getTagName().equals(TAG);
  }

  private static Object[] row(ExternalOrderData data) {
    String text = data.element().getAttribute("Text");
    return new Object[] {data.orderNo(), data.enterpriseCode(), data.primeLineNo(), text};
  }
}
