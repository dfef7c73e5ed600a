package org.tallyhouse.staging.soap.message;

import jakarta.xml.bind.ValidationEventHandler;
import jakarta.xml.bind.annotation.DomHandler;
import javax.xml.transform.Source;
import javax.xml.transform.sax.SAXResult;

/** Makes JAXB stream each parameter to a {@link ParameterEvents} instead of building a DOM. */
public final class ParameterReader implements DomHandler<Object, SAXResult> {
  @Override
  public SAXResult createUnmarshaller(ValidationEventHandler errors) {
    return new SAXResult(new ParameterEvents());
  }

  @Override
  public Object getElement(SAXResult result) {
    return ((ParameterEvents) result.getHandler()).parameter();
  }

  @Override
  public Source marshal(Object parameter, ValidationEventHandler errors) {
    throw new UnsupportedOperationException("Parameters are only ever read");
  }
}
