package org.tallyhouse.staging.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tallyhouse.catalog.CatalogEntities;

class RowCheckTest {
  private static CheckedRow check(String fields) {
    List<SentRow.Value> values =
        Stream.of(fields.split("&"))
            .map(field -> field.split("=", 2))
            .map(parts -> new SentRow.Value(parts[0], parts[1]))
            .toList();
    return RowCheck.of(CatalogEntities.ARTICLE, new SentRow("Article", values, List.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Price=1,234                  | Price "1,234" could be 1234 or 1.234; write the one that is meant.
          Price=0.00001                | Price "0.00001" has more than 4 decimal places.
          IsActive=maybe               | IsActive "maybe" must be Y or N.
          Currency=EURO                | Currency "EURO" is longer than 3 characters.
          Gtin=1&gtin=2                | Gtin occurs more than once in the row.
          Size=L&ClearFields=Weight    | Article has no field Size, Weight.
          ClearFields=Name             | ClearFields names Name, which is required.
          ClearFields=Price&Price=1    | ClearFields names Price, which the row also sets.
          """)
  void badFieldIsNamedWithItsCause(String fields, String error) {
    assertThat(check("ArticleNo=1&Name=Lamp&" + fields).errors()).containsExactly(error);
  }

  @Test
  void allErrorsComeAtOnceAndABadKeyIsStillShown() {
    CheckedRow row = check("ArticleNo=" + "7".repeat(101) + "&Name=  &Price=x");

    assertThat(row.errors()).hasSize(3).contains("Name is required.");
    assertThat(row.hasKey()).isFalse();
    assertThat(row.row().label()).isEqualTo("7".repeat(101));
  }

  @Test
  void spellingMakesNoDifference() {
    CheckedRow clean = check("ArticleNo=007&Name=Lamp&Price=1200.5&Currency=EUR&IsActive=false");
    CheckedRow typed =
        check("isactive=N&PRICE=1.200,50&currency=eur&Name=\n Lamp&articleNo=\u00a0007 ");

    assertThat(typed.errors()).isEmpty();
    assertThat(typed.row().named()).isEqualTo(clean.row().named());
  }
}
