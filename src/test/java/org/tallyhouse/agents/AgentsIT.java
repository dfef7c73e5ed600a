package org.tallyhouse.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import jakarta.json.JsonObject;
import java.net.http.HttpRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerTest;

class AgentsIT extends ServerTest {
  /** Adds criteria of a built-in agent that only a trigger starts, and returns their path. */
  private static String addCriteria() {
    String id = unique("PURGE");
    String body =
        """
        {"id": "%s", "agent": "AGENT_HISTORY_PURGE",
         "criteria": {"ScheduleTriggerTimeInterval": "0"}}\
        """;
    assertThat(admin().post("/agents", body.formatted(id)).status()).isEqualTo(201);
    return "/agents/" + id;
  }

  private static void awaitRuns(String agent, int count) {
    await().until(() -> admin().list(agent + "/runs?state=completed&limit=1").size() >= count);
  }

  @Test
  void timerRunsAnAgentOnItsInterval() {
    String agent = addCriteria();
    admin().put(agent + "/criteria", "{\"ScheduleTriggerTimeInterval\": \"PT1S\"}").ok();
    awaitRuns(agent, 3);

    JsonObject run = admin().list(agent + "/runs?state=COMPLETED").getFirst();
    assertThat(run.getString("version")).isEqualTo("0");
    assertThat(run.getString("server")).isNotBlank();
    admin().delete(agent).ok();
    assertThat(admin().get(agent).status()).isEqualTo(404);
  }

  @Test
  void operatorPausesResumesAndTriggers() {
    String agent = addCriteria();
    ApiClient operator = newUser("operator");

    assertThat(operator.post(agent + "/pause").ok().json().getString("state")).isEqualTo("PAUSED");
    assertThat(operator.post(agent + "/trigger").status()).isEqualTo(409);
    assertThat(operator.post(agent + "/resume").ok().json().isNull("lastRun")).isTrue();
    assertThat(operator.post(agent + "/trigger").status()).isEqualTo(202);
    awaitRuns(agent, 1);

    assertThat(operator.list(agent + "/failures?text=x")).isEmpty();
    assertThat(operator.post(agent + "/failures/retry").ok().json().getInt("jobs")).isZero();
    assertThat(admin().list("/audit?subject=agent%20" + agent.substring("/agents/".length())))
        .extracting(entry -> entry.getString("action"))
        .containsExactly("retry jobs", "trigger", "resume", "pause", "add criteria");
  }

  @Test
  void criteriaChangeForOneVersionOrAllAndBadOnesAreRefused() {
    String criteria = addCriteria() + "/criteria";
    String newest = criteria + "?rolloutVersion=9223372036854775807";
    admin().put(criteria, "{\"RetentionDays\": \"90\"}").ok();
    admin().put(newest, "{\"Threads\": 4, \"IsBaseVersion\": false}").ok();

    assertThat(admin().json(criteria).getString("Threads")).isEqualTo("1");
    assertThat(admin().json(newest).getString("Threads")).isEqualTo("4");
    assertThat(admin().json(newest).getString("RetentionDays")).isEqualTo("90");
    assertThat(admin().put(newest, "{\"Threads\": null}").json().getString("Threads"))
        .isEqualTo("1");

    ApiClient.Reply refused = admin().put(criteria, "{\"Threads\": \"0\", \"MaxTries\": \"x\"}");
    assertThat(refused.status()).isEqualTo(400);
    assertThat(refused.json().getJsonArray("problems")).hasSize(2);
    for (String body : List.of("{\"Threads\": [1]}", "{\"Threads\"", "[]", "\"2\"", "")) {
      var text = HttpRequest.BodyPublishers.ofString(body);
      assertThat(admin().send("PUT", criteria, "application/json", text).status())
          .as(body)
          .isEqualTo(400);
    }
    assertThat(admin().get(criteria + "?rolloutVersion=-1").status()).isEqualTo(400);
    assertThat(admin().get("/agents/NO_SUCH/criteria").status()).isEqualTo(404);
    assertThat(admin().post("/agents", "{\"id\": \"X\", \"agent\": \"NO\"}").status())
        .isEqualTo(400);
  }

  @Test
  void viewerSeesEverythingAndChangesNothing() {
    ApiClient viewer = newUser("viewer");
    String agent = "/agents/AGENT_HISTORY_PURGE";

    assertThat(viewer.list("/agents?limit=1"))
        .extracting(each -> each.getString("id"))
        .contains("AGENT_HISTORY_PURGE");
    assertThat(viewer.list("/rollout"))
        .extracting(each -> each.getString("version"), each -> each.getInt("liveServers"))
        .containsExactly(tuple("0", 1));
    viewer.get("/locks").ok();
    assertThat(viewer.post(agent + "/pause").status()).isEqualTo(403);
    assertThat(viewer.put(agent + "/criteria", "{}").status()).isEqualTo(403);
    assertThat(newUser("integration").get("/agents").status()).isEqualTo(403);
  }
}
