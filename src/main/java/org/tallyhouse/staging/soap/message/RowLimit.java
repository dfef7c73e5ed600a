package org.tallyhouse.staging.soap.message;

import jakarta.enterprise.context.RequestScoped;
import org.tallyhouse.staging.transaction.FaultCode;
import org.tallyhouse.staging.transaction.RowIntake;
import org.xml.sax.SAXException;

/**
 * Tells the filter when JAX-WS has given up on a request because it has too many rows.
 *
 * <p>JAX-WS stops reading at an element's first child beyond {@link RowIntake#MAX_ROWS_PER_CALL},
 * and answers with a fault that has no code for that cause. So the reader of the rows notes here
 * that it is inside a list that is full. If the request fails before that list ends, the limit is
 * the cause.
 */
@RequestScoped
public class RowLimit {
  /** The SOAP header is read in the same way, and its 64 KB can hold this many elements. */
  private static final int HEADER_ELEMENTS = 16_384;

  private boolean isInFullList;
  private int rows;

  /**
   * Counts a row of any parameter, and stops a request that has many lists to get past the limit.
   */
  void count() throws SAXException {
    if (++rows > RowIntake.MAX_ROWS_PER_CALL + HEADER_ELEMENTS) {
      isInFullList = true;
      throw new SAXException("The call has too many rows");
    }
  }

  void setInFullList(boolean isInFullList) {
    this.isInFullList = isInFullList;
  }

  /** Refuses a failed request with TooManyRows if the limit is why it failed. */
  public void requireNotExceeded() {
    if (isInFullList) {
      throw FaultCode.TOO_MANY_ROWS.because(
          "The call has over %d rows, and nothing of it was saved; send several calls."
              .formatted(RowIntake.MAX_ROWS_PER_CALL));
    }
  }
}
