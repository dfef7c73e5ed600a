package example;

import jakarta.xml.ws.BindingProvider;
import java.math.BigDecimal;
import java.net.URI;
import java.util.List;
import java.util.Map;
import staging.ArrayOfArticle;
import staging.Article;
import staging.ArticlePage;
import staging.ExportedArticle;
import staging.ProcessingResult;
import staging.ProcessingStatus;
import staging.RejectedRow;
import staging.SetResult;
import staging.StagingFault_Exception;
import staging.StagingTables;
import staging.StagingTablesService;
import staging.TransactionStatus;

/**
 * Imports articles with a client that wsimport generated, reads what became of them, and exports
 * them again. It takes the server's URL and the ExternalSystemGuid; the credentials are in
 * TALLYHOUSE_USER and TALLYHOUSE_PASSWORD.
 */
public final class ImportArticles {
  private ImportArticles() {}

  public static void main(String[] args) throws Exception {
    URI wsdl = URI.create(args[0] + "/services/StagingTablesService?wsdl");
    String systemGuid = args[1];
    StagingTablesService service = new StagingTables(wsdl.toURL()).getSoap11();
    Map<String, Object> context = ((BindingProvider) service).getRequestContext();
    context.put(BindingProvider.USERNAME_PROPERTY, System.getenv("TALLYHOUSE_USER"));
    context.put(BindingProvider.PASSWORD_PROPERTY, System.getenv("TALLYHOUSE_PASSWORD"));

    String transaction = service.beginStagingTransaction(systemGuid, null, null, null);
    SetResult receipt = service.setArticleData(transaction, articles(), "articles-1");
    System.out.printf(
        "saved %d, rejected %d%n", receipt.getSavedCount(), receipt.getRejectedCount());
    for (RejectedRow row : receipt.getRejectedRows().getRejectedRow()) {
      String errors = String.join(" ", row.getErrors().getError());
      System.out.printf("row %d (%s): %s%n", row.getRowNumber(), row.getKey(), errors);
    }

    service.commitStagingTransaction(transaction);
    TransactionStatus status;
    do {
      Thread.sleep(500);
      status = service.getStagingTransactionStatus(transaction);
    } while (List.of(ProcessingStatus.COMMITTED, ProcessingStatus.PROCESSING)
        .contains(status.getProcessingStatus()));
    System.out.println(status.getProcessingStatus().value());

    ProcessingResult results = new ProcessingResult();
    do {
      results =
          service.getArticleDataProcessingResult(transaction, false, results.getNextSkip(), null);
      results
          .getRows()
          .getRowResult()
          .forEach(row -> System.out.println(row.getKey() + " " + row.getOutcome().value()));
    } while (results.isHasMore());

    ArticlePage page = new ArticlePage();
    do {
      page = service.getArticleData(systemGuid, status.getBegunAt(), page.getCursor(), null);
      for (ExportedArticle article : page.getRows().getArticle()) {
        System.out.printf("exported %s: %s%n", article.getArticleNo(), article.getName());
      }
    } while (page.isHasMore());

    try {
      service.abortStagingTransaction(transaction);
    } catch (StagingFault_Exception fault) {
      System.out.println("fault " + fault.getFaultInfo().getCode());
    }
  }

  private static ArrayOfArticle articles() {
    Article lamp = article("JAVA-1", "Desk lamp");
    lamp.setPrice(new BigDecimal("24.50"));
    lamp.setIsActive(true);
    ArrayOfArticle rows = new ArrayOfArticle();
    rows.getArticle()
        .addAll(List.of(lamp, article("JAVA-2", "Café table"), article("JAVA-3", null)));
    return rows;
  }

  private static Article article(String number, String name) {
    Article article = new Article();
    article.setArticleNo(number);
    article.setName(name);
    return article;
  }
}
