package org.tallyhouse.platform.paging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class PagingTest {
  @Test
  void wholeListIsHandedOutInPages() {
    List<String> all = List.of("a", "b", "c");

    Page<String> first = Paging.of(2, null).slice(all);

    assertThat(first.items()).containsExactly("a", "b");
    assertThat(Paging.of(2, first.next()).slice(all)).isEqualTo(new Page<>(List.of("c"), null));
  }

  @Test
  void cursorKeepsItsReleasedEncoding() {
    assertThat(Cursors.encode(List.of(17, "é b", ""))).isEqualTo("MTcew6kgYh4");
    assertThat(Cursors.decode("MTcew6kgYh4")).containsExactly("17", "é b", "");
  }

  @Test
  void textThatIsNoCursorIsRefused() {
    assertThatThrownBy(() -> Paging.of(2, "not a cursor")).hasMessageStartingWith("after must be");
  }
}
