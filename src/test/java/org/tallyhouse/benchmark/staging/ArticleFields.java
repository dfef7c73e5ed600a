package org.tallyhouse.benchmark.staging;

import jakarta.persistence.Column;
import jakarta.persistence.MappedSuperclass;
import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlElement;
import java.math.BigDecimal;

/** What the peer's staged rows and articles have in common. */
@MappedSuperclass
@XmlAccessorType(XmlAccessType.NONE)
public class ArticleFields {
  @XmlElement(name = "Name")
  String name;

  @XmlElement(name = "Description")
  String description;

  @XmlElement(name = "UnitOfMeasure")
  String unitOfMeasure;

  @XmlElement(name = "Price")
  @Column(precision = 19, scale = 4)
  BigDecimal price;

  @XmlElement(name = "Currency")
  String currency;

  @XmlElement(name = "Gtin")
  String gtin;

  @XmlElement(name = "IsActive")
  boolean active;

  /** JPA then writes the article only if this has changed it. */
  void take(ArticleFields sent) {
    name = sent.name;
    description = sent.description;
    unitOfMeasure = sent.unitOfMeasure;
    price = sent.price.setScale(4);
    currency = sent.currency;
    gtin = sent.gtin;
    active = sent.active;
  }
}
