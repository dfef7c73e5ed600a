package org.tallyhouse.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.data.Offset.offset;

import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tallyhouse.orders.change.OrderOutcome;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderSearch;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.rest.Requests;
import org.tallyhouse.testing.TestDatabase;

@Tag("database")
class OrderIntakeTest {
  private final OrderFixture orders = new OrderFixture(TestDatabase.shared());

  @Test
  void everythingComesBackInItsPlace() {
    String xml =
        """
        <Order xmlns:x="urn:x" EnterpriseCode="%s" OrderNo="1" Empty="" Odd="a&#10;b &lt;&amp;&quot;😀">
        <Notes><Note>Ring <b>twice</b> <i>please</i></Note></Notes>
        <OrderLines Total="3"><OrderLine PrimeLineNo="2" x:Colour="red"><Notes><Note Text="n"/></Notes>
        </OrderLine><Between/><OrderLine PrimeLineNo="1"/></OrderLines>
        <OrderAuditList><OrderAudit Key="7"><Order><OrderLines><OrderLine PrimeLineNo="2"/>
        </OrderLines></Order></OrderAudit></OrderAuditList>
        <OrderLines><OrderLine PrimeLineNo="1" SubLineNo="2"/><OrderLine/></OrderLines>
        <Extn><GiftList><Gift><Wraps><Wrap Paper="blue"/></Wraps></Gift></GiftList></Extn></Order>\
        """
            .formatted(orders.enterprise);

    assertThat(orders.post(xml).outcome()).isEqualTo(OrderOutcome.CREATED);

    assertThat(OrderFixture.withoutOwnAudits(orders.liveXml("1"))).isEqualTo(xml.replace("\n", ""));
  }

  @Test
  void replacingKeepsAuditsAndDoublesNone() {
    String audit = "<OrderAuditList><OrderAudit Key='theirs'/></OrderAuditList>";
    String lines =
        "<OrderLines><OrderLine PrimeLineNo='1'/><OrderLine PrimeLineNo='2'/></OrderLines>";
    orders.post("1", "Status='Created'", lines + audit);

    orders.post(orders.liveXml("1").replace("Status=\"Created\"", "Status=\"Shipped\""));
    orders.post("1", "Status='Closed'", "<OrderLines><OrderLine PrimeLineNo='2'/></OrderLines>");

    String xml = orders.liveXml("1");
    assertThat(xml).containsOnlyOnce("theirs").doesNotContain("PrimeLineNo=\"1\"");
    assertThat(Pattern.compile("ReasonCode=\"(\\w+)").matcher(xml).results().map(m -> m.group(1)))
        .containsExactly("Created", "Replaced", "Replaced");
    assertThat(orders.header("1").bytes()).isCloseTo(xml.length(), offset(40L));
  }

  @Test
  void theSameOrderAgainChangesNothing() {
    orders.post("1", "Status='Created'", "<OrderLines><OrderLine/></OrderLines>");
    OrderHeader before = orders.header("1");

    assertThat(
            orders
                .post("1", "Status='Created'", "\n <OrderLines>\n\t<OrderLine/></OrderLines>")
                .outcome())
        .isEqualTo(OrderOutcome.UNCHANGED);
    assertThat(orders.post(orders.liveXml("1")).outcome()).isEqualTo(OrderOutcome.UNCHANGED);
    assertThat(orders.header("1")).isEqualTo(before);
  }

  @Test
  void holdsCountOnTheOrderAndItsLinesButNotInAudits() {
    String holds =
        "<OrderHoldTypes><OrderHoldType Status='1100'/><OrderHoldType Status='1300'/></OrderHoldTypes>";
    orders.post(
        "1",
        "",
        "%s<OrderLines><OrderLine>%s</OrderLine></OrderLines>".formatted(holds, holds)
            + "<OrderAuditList><OrderAudit><Order>%s</Order></OrderAudit></OrderAuditList>"
                .formatted(holds));

    assertThat(orders.header("1").openHolds()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <Orders/> | root must be <Order>
          <Order OrderNo='1'/> | EnterpriseCode is required
          <Order EnterpriseCode='E' OrderNo=' '/> | OrderNo is required
          <Order EnterpriseCode='E' OrderNo='1'> | ends before </Order>
          <Order EnterpriseCode='E' OrderNo='1' OrderDate='soon'/> | OrderDate "soon"
          <Order EnterpriseCode='E' OrderNo='1'><OrderLines><OrderLine OrderedQty='x'/></OrderLines></Order> | OrderLine[1]/@OrderedQty "x"
          <Order EnterpriseCode='E' OrderNo='1'><OrderLines><OrderLine PrimeLineNo='1'/><OrderLine PrimeLineNo='1'/></OrderLines></Order> | More than one OrderLine has the PrimeLineNo 1
          <?xml version='1.1'?><Order EnterpriseCode='E' OrderNo='1' A='&#1;'/> | U+0001
          """)
  void badOrdersAreRefusedByCause(String xml, String message) {
    assertThatThrownBy(() -> orders.post(xml))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  @Test
  void searchFiltersAndPagesNewestFirst() {
    orders.post("1", "BillToID='C1' Status='Created' OrderDate='2026-03-01'", "");
    orders.post("2", "BillToID='C1' Status='Closed' OrderDate='2026-03-02T23:30:00Z'", "");
    orders.post("3", "BillToID='C2' Status='Closed' OrderDate='1.3.2026'", "");
    orders.post("4", "BillToID='C2' Status='Created' OrderDate='2026-03-03'", "");

    assertThat(find(null, null, null, null, null)).containsExactly("4", "2", "3", "1");
    assertThat(find("3", null, null, null, null)).containsExactly("3");
    assertThat(find(null, "C1", null, null, null)).containsExactly("2", "1");
    assertThat(find(null, null, "CLOSED", null, null)).containsExactly("2", "3");
    assertThat(find(null, "C2", "closed", null, null)).containsExactly("3");
    assertThat(find(null, null, null, "2026-03-02", "2026-03-02")).containsExactly("2");
    assertThat(find("5", null, null, null, null)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"2027-03-28T02:30, , from", ", 2027-10-31T02:30, to"})
  void searchForATimeInAClockChangeIsRefused(String from, String to, String named) {
    OrderSearch search = new OrderSearch(orders.database, Clock.system(ZoneId.of("Europe/Berlin")));
    var filter =
        new OrderSearch.Filter(
            null, null, null, null, Requests.time("from", from), Requests.time("to", to));

    assertThatThrownBy(() -> search.find(filter, Paging.of(1, null)))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith(named)
        .hasMessageContaining("clock change");
  }

  private List<String> find(
      String orderNo, String customer, String status, String from, String to) {
    OrderSearch search = new OrderSearch(orders.database, orders.clock);
    var filter =
        new OrderSearch.Filter(
            orders.enterprise,
            orderNo,
            customer,
            status,
            Requests.time("from", from),
            Requests.time("to", to));
    List<String> found = new ArrayList<>();
    String after = null;
    do {
      Page<OrderSearch.Hit> page = search.find(filter, Paging.of(1, after));
      page.items().forEach(hit -> found.add(hit.orderNo()));
      after = page.next();
    } while (after != null);
    return found;
  }
}
