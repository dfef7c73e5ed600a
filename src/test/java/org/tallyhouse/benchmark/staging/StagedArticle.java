package org.tallyhouse.benchmark.staging;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlElement;

/** A row of the peer's staging table, straight from the request. */
@Entity
@XmlAccessorType(XmlAccessType.NONE)
public class StagedArticle extends ArticleFields {
  @Id long id;

  @XmlElement(name = "ArticleNo")
  String articleNo;
}
