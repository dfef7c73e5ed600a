package org.tallyhouse.benchmark.staging;

import static java.util.Objects.requireNonNullElseGet;

import jakarta.jws.WebMethod;
import jakarta.jws.WebParam;
import jakarta.jws.WebService;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The peer: a JAX-WS endpoint that saves staging rows and upserts them through batched JPA. It is
 * spared credentials, the checking of values and keys, a result for each row, and a change feed.
 */
@WebService(targetNamespace = PlainEndpoint.NAMESPACE)
public class PlainEndpoint {
  static final String NAMESPACE = "urn:peer";
  private static final int STEP = 5000;

  private final EntityManagerFactory entities;
  private final boolean lookUpEach;
  private long staged;
  private long imported;

  /** Derby answers a list of keys with a table scan, and one key from the index. */
  PlainEndpoint(EntityManagerFactory entities, boolean lookUpEach) {
    this.entities = entities;
    this.lookUpEach = lookUpEach;
  }

  @WebMethod
  public void set(@WebParam(name = "Article") List<StagedArticle> rows) {
    inTransaction(manager ->
        rows.forEach(row -> {
          row.id = ++staged;
          manager.persist(row);
        }));
  }

  @WebMethod
  public void commit() {
    for (; imported < staged; imported = Math.min(staged, imported + STEP)) {
      inTransaction(this::importStep);
    }
  }

  private void importStep(EntityManager manager) {
    List<StagedArticle> rows =
        manager
            .createQuery(
                "SELECT s FROM StagedArticle s WHERE s.id > :done AND s.id <= :end",
                StagedArticle.class)
            .setParameter("done", imported)
            .setParameter("end", imported + STEP)
            .setHint("eclipselink.read-only", true)
            .getResultList();
    Map<String, StoredArticle> known = new HashMap<>();
    for (int from = 0; from < rows.size() && !lookUpEach; from += 500) {
      List<String> keys =
          rows.subList(from, Math.min(rows.size(), from + 500)).stream()
              .map(row -> row.articleNo)
              .toList();
      manager
          .createQuery(
              "SELECT a FROM StoredArticle a WHERE a.articleNo IN :keys", StoredArticle.class)
          .setParameter("keys", keys)
          .getResultList()
          .forEach(article -> known.put(article.articleNo, article));
    }
    for (StagedArticle row : rows) {
      StoredArticle stored =
          lookUpEach ? manager.find(StoredArticle.class, row.articleNo) : known.get(row.articleNo);
      StoredArticle article = requireNonNullElseGet(stored, StoredArticle::new);
      article.articleNo = row.articleNo;
      article.take(row);
      if (stored == null) {
        manager.persist(article);
      }
    }
  }

  private void inTransaction(Consumer<EntityManager> work) {
    try (EntityManager manager = entities.createEntityManager()) {
      manager.getTransaction().begin();
      work.accept(manager);
      manager.getTransaction().commit();
    }
  }
}
