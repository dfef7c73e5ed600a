package org.tallyhouse.platform.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.ext.Provider;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.apache.commons.codec.DecoderException;
import org.apache.commons.codec.net.URLCodec;
import org.tallyhouse.platform.Refusal;

/**
 * Refuses an address whose percent escapes are not UTF-8, which the server would read as U+FFFD.
 */
@Provider
public class AddressCheck implements ContainerRequestFilter {
  @Override
  public void filter(ContainerRequestContext request) {
    String address = request.getUriInfo().getRequestUri().toASCIIString();
    try {
      UTF_8.newDecoder().decode(ByteBuffer.wrap(URLCodec.decodeUrl(address.getBytes(UTF_8))));
    } catch (CharacterCodingException | DecoderException _) {
      throw Refusal.invalid("The address is not valid UTF-8. Encode an é as %C3%A9, for example.");
    }
  }
}
