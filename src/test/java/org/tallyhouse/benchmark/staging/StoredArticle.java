package org.tallyhouse.benchmark.staging;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** An article of the peer. */
@Entity
public class StoredArticle extends ArticleFields {
  @Id String articleNo;
}
