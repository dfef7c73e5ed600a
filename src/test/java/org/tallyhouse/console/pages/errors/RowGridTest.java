package org.tallyhouse.console.pages.errors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.reprocess.RowSheet;

class RowGridTest {
  private static RowGrid grid(String text, Problem problem) {
    return RowGrid.of(RowSheet.read(text).orElseThrow(), List.of(problem)).orElseThrow();
  }

  @Test
  void aProblemMarksTheColumnThatItNamesEvenInAShortRow() {
    var problem = new Problem("A", "Quantity", null, "Line 9, column AB (Qty): None.", 9);

    RowGrid grid = grid("File line" + ",Note".repeat(27) + ",Qty\n7,B\n9,A\n", problem);

    assertThat(grid.fieldOf(problem)).isEqualTo("cell-1-27");
    assertThat(grid.letter(27)).isEqualTo("AB");
  }

  @Test
  void aProblemWithNoLineMarksItsItem() {
    var problem = new Problem("B", "ItemID", "B", "Item B is not an article.", null);

    assertThat(grid("File line;Qty;SKU\n2;1;A\n3;1; B\n", problem).fieldOf(problem))
        .isEqualTo("cell-1-1");
  }

  @Test
  void aProblemWithNoColumnMarksItsRow() {
    var problem = new Problem("A", "ShipNode", null, "Line 2: ShipNode is required.", 2);

    assertThat(grid("File line,SKU\n2,A\n", problem).rows().getFirst().problem())
        .isEqualTo(problem.cause());
  }

  @Test
  void onlyAChangedRowLosesItsBlankCellsPastTheHeadings() {
    RowSheet before =
        RowSheet.read("File line,SKU,Qty,Note\n2,A,1,200,\n3,B,1,300,\n").orElseThrow();

    RowSheet mended =
        RowGrid.mended(before, List.of(List.of("2", "A", "1200", "", ""), before.rows().get(2)));

    assertThat(mended.text()).isEqualTo("File line,SKU,Qty,Note\n2,A,1200,\n3,B,1,300,\n");
  }
}
