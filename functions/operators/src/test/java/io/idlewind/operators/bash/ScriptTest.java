package io.idlewind.operators.bash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.idlewind.api.Code;
import io.idlewind.api.TaskFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A real bash judges. In these commands, § stands for a piece of data. */
class ScriptTest {
    private static final String HOSTILE = "it's \"$(touch ran)\" `touch ran`\n; touch ran # \\";

    /** Each prints its datum between angle brackets. */
    private static final List<String> PLACES = List.of(
            "printf '<%s>' §",
            "printf '<%s>' '§'",
            "printf '<%s>' \"§\"",
            "printf '<%s>' $'§'",
            "printf %s '<'§\\>",
            "printf %s \"<$unset§>\"",
            "printf %s \\<$unset§\\>",
            "printf %s \"$(printf '<%s>' §)\"",
            "printf %s \"$(printf %s \"$(printf %s '<§>')\")\"",
            "v=§; printf '<%s>' \"$v\"",
            "export v=\"§\"; printf '<%s>' \"$v\"",
            "a=(x § # )\n y); printf '<%s>' \"${a[1]}\"",
            "for v in §; do printf '<%s>' \"$v\"; done",
            "f() { printf '<%s>' §; }; f",
            "f() { printf '<%s>' §; }; export -f f; bash -c f",
            "case § in §) printf '<%s>' §;; *) echo no; esac",
            "printf %s \"$(case a in b|c) ;; (d) ;; a) printf '<%s>' §;; esac)\"",
            "if [[ § == § && ( -z '' ) ]]; then printf '<%s>' §; fi",
            "printf '<%s>' §>out; cat out",
            "printf '<%s>' {§,§} >twice; head -c $(($(wc -c <twice) / 2)) twice",
            "bash -c 'printf \"<%s>\" \"$1\"' _ §",
            "printf %s \"$(cat <<<'<'§'>')\"",
            "cat < <(printf '<%s>' §)",
            "printf '<%s>' \"${unset:-$(printf %s '')}§\"",
            "printf %s \"$(cat <<EOF\n<§>\nEOF\n)\"",
            "printf %s \"$(cat <<'EOF'\n<§>\nEOF\n)\"",
            "cat >body <<-\"E F\"\n\t<§>\n\tE F\nprintf %s \"$(<body)\"",
            "cat <<A >/dev/null; cat <<\\B >body\nit's §\nA\n<§>\nB\nprintf %s \"$(<body)\"",
            "cat <<EOF >body\n$(printf '<%s>' §)\nEOF\nprintf %s \"$(<body)\"",
            "# don't §\nprintf '<%s>' § # nor \"§");

    /** These print nothing, and are easily misread. */
    private static final List<String> NOISE = List.of(
            "",
            ": \"it's\" 'say \"' \\' \\\" a#b $# $'\\'' \"\\\"\"",
            ": ${#PWD} \"${unset:-\"}\"}\" ${PWD//\\//#} `echo \"'\"` $$",
            ": <<'END'\nit's $( ` \\\nEND",
            ": <<X\nnot yet \\\nX\nit's \"\nX",
            "case x in x) : ;; esac; (: \\\n ')'); { :; } 2>&1",
            "[[ a#b =~ ^(a|#).*$ ]] || :");

    @Property(tries = 40, seed = "20240315")
    void dataArrivesAsThatTextWhereverItMayStand(@ForAll("texts") String text, @ForAll Random random) throws Exception {
        String command = PLACES.stream()
                .map(place -> NOISE.get(random.nextInt(NOISE.size())) + "\n" + place + "\n")
                .collect(Collectors.joining());

        assertThat(run(command, text)).isEqualTo(("<" + text + ">").repeat(PLACES.size()));
    }

    @Provide
    Arbitrary<String> texts() {
        List<String> parts = new ArrayList<>(Splitter.on(' ')
                .splitToList(
                        "' \" ` \\ $ $(touch\tran) `touch\tran` ${PWD} ; & | < > ( ) { } , * ? ~ # ! = - -n 1 2 EOF"
                                + " END in esac do .. / % word 한글 😀 \u0001 \u007f"));
        parts.addAll(List.of(" ", "\n", "\t", "\r\n", "\nEOF\n", "\nEND\n"));
        return Arbitraries.of(parts).list().ofMaxSize(6).map(chosen -> String.join("", chosen));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "2", "EOF", "in", "esac", "-f", "a,b", "1..3", "a=b", "word", HOSTILE})
    void soDoTokensThatMeanSomethingToTheShell(String text) throws Exception {
        assertThat(run(String.join("\n", PLACES), text)).isEqualTo(("<" + text + ">").repeat(PLACES.size()));
    }

    @Test
    void aQuotedHereDocumentKeepsTheAuthorsTextAsItIs() throws Exception {
        assertThat(run("cat <<'EOF'\n$HOME `x` \\\\ \\\nEND\n§\nEOF\necho $LINENO", "EOF"))
                .isEqualTo("$HOME `x` \\\\ \\\nEND\nEOF\n6\n");
    }

    @Test
    void plainTokensGoInline() {
        assertThat(Script.of(code("cp § \"§\" 'x§' out/§.csv", "2024-03-15T06:30:00+00:00"))
                        .assignments())
                .isEmpty();
    }

    @Test
    void adjoiningPiecesOfDataAreJudgedAsOne() {
        assertThat(Script.of(code("psql -c 'select § from t'", "-1-")).text()).contains("-1-");
        assertRefused("psql -c 'select §§ from t'", "-1-");
    }

    static Stream<String> placesForNumbers() {
        return Stream.of(
                "echo $((§ + 0))",
                "((n = §)); echo $n",
                "let n=§; echo $n",
                "declare -i n=§; echo $n",
                "n=§; echo $((n))",
                "n=\"§\"; m=$n; echo $[$m]",
                "[[ § -eq 3 ]] && echo 3",
                "s=0123; echo ${s:§}",
                "a=(0 1 2 3); echo ${a[§]}",
                "a[§]=x; echo ${!a[@]}",
                "a=([§]=x); echo ${!a[@]}",
                "for ((i = 0; i < §; i++)); do :; done; echo $i",
                "echo $(( $(echo §) ))");
    }

    @ParameterizedTest
    @MethodSource("placesForNumbers")
    void arithmeticTakesOnlyNumbers(String command) throws Exception {
        assertThat(run(command, "3")).isEqualTo("3\n");
        assertRefused(command, "PATH");
        assertRefused(command, "a[$(touch ran)]");
    }

    @Test
    void aNumberBoundsARange() throws Exception {
        assertThat(run("echo {1..§}", "3")).isEqualTo("1 2 3\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "eval echo §",
                "v=§; eval \"echo $v\"",
                "bash -ec 'echo §'",
                "env A=b /bin/sh -c \"echo '§'\"",
                "echo 'echo §' | bash",
                "{ echo echo §; } | sh",
                "bash <<EOF\necho §\nEOF",
                "cat <<'EOF' | bash -s\necho §\nEOF",
                "bash <<< 'echo §'",
                "source <(echo echo §)",
                "trap 'echo §' EXIT",
                "echo § | xargs -I{} sh -c 'echo {}'",
                "echo `echo §`",
                "echo ${unset:-§}",
                "echo \"${unset:-\"§\"}\"",
                "awk 'BEGIN { print \"§\" }'",
                "echo x | sed -e 's/x/§/'",
                "python3 -c \"print('§')\"",
                "python3 - <<EOF\nprint('§')\nEOF"
            })
    void codeThatIsReadAgainTakesOnlyTokens(String command) throws Exception {
        assertThat(run(command, "2024-03-15_a.csv")).isEqualTo("2024-03-15_a.csv\n");
        assertRefused(command, HOSTILE);
        assertRefused(command, "two words");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ssh -p 22 host ls §",
                "timeout 5 ssh host <<EOF\nls §\nEOF",
                "ssh host bash -s <<EOF\nls §\nEOF",
                "sudo -u etl bash -lc 'ls §'",
                "su etl -c 'ls §'",
                "docker run image sh -c 'ls §'",
                "psql -h db -c \"select '§'\"",
                "psql db <<EOF\nselect '§'\nEOF",
                "jq '.§' file",
                "read §",
                "export §=1",
                "[ -v § ]"
            })
    void soDoOtherProgramsThatRunText(String command) {
        assertThat(Script.of(code(command, "word")).text())
                .isEqualTo(command.replace("§", "word").replaceAll("(?s)(<<EOF.*)word", "$1\\${__idlewind_0?}"));
        assertRefused(command, HOSTILE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "§",
                "\"§\" now",
                "true && A=1 § now",
                "if true; then § now; fi",
                "f() { §; }",
                "echo $(§)",
                "echo `§`",
                "2>&1 §",
                "§/run.sh",
                "re§",
                "v=§; $v",
                "sudo -n -u etl §",
                "sudo -n §",
                "timeout 5 §",
                "timeout -s KILL 5 §",
                "exec §",
                "eval §",
                "bash §",
                "bash -c 'cd /; §'",
                "ssh host §",
                "echo § | sh",
                "case a in a) §;; esac",
                "echo $§",
                "echo \"\\§\"",
                "echo ${§}",
                "cat <<§\nx\n",
                "cat <<EOF\n§",
                "echo ); echo §"
            })
    void notEvenATokenChoosesWhatRuns(String command) {
        assertRefused(command, "word");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bash job.sh §",
                "python3 job.py -c §",
                "python3 -m job § <<EOF\n§\nEOF",
                "python3 -c 'import sys' §",
                "echo § | python3 job.py",
                "echo § | psql -c 'copy t from stdin'",
                "awk -v name=§ '{ print name }' §",
                "jq --arg name § '.[$name]' §",
                "sed s/a/b/ §",
                "sudo -u § ls §",
                "ssh -i § host uptime",
                "/opt/jobs/§/run.sh",
                "eval \"$(tool init §)\"",
                "n=$(wc -l < §); echo $((n + $(date -d § +%s)))",
                "[ § -eq 1 ]",
                "grep -c bash §"
            })
    void argumentsOfSuchProgramsTakeAnyText(String command) {
        assertThat(Script.of(code(command, HOSTILE)).text())
                .doesNotContain("touch")
                .contains("${__idlewind_0?}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"f() { echo $(($1)); }; f §", "read n <<< §; ((n))", "f() { [[ $1 -gt 0 ]]; }; f §"})
    void aSubscriptIsRefusedWhereItCouldReachArithmetic(String command) {
        assertRefused(command, "a[$(touch ran)]");
    }

    @Test
    void aRefusalNamesTheLineAndNotTheValue() {
        assertThatThrownBy(() -> Script.of(code("true\neval echo §", "s3cret value")))
                .hasMessageContainingAll("line 2", "in code for eval", "| safe")
                .hasMessageNotContaining("s3cret");
        assertThatThrownBy(() -> Script.of(code("echo §", "a\0b"))).hasMessageContaining("NUL");
    }

    @Test
    void aScriptSavedOnWindowsRuns() throws Exception {
        assertThat(run("\uFEFF#!/bin/bash\r\ncat <<EOF\r\n§\r\nEOF\r\necho done\r\n", "a\r\nb"))
                .isEqualTo("a\r\nb\ndone\n");
    }

    private static void assertRefused(String command, String text) {
        assertThatThrownBy(() -> Script.of(code(command, text)))
                .isInstanceOf(TaskFailure.class)
                .hasMessageContaining("could be run as code");
    }

    private static Code code(String command, String text) {
        List<Code.Piece> pieces = new ArrayList<>();
        for (String written : Splitter.on('§').split(command)) {
            pieces.add(new Code.Piece(written, false));
            pieces.add(new Code.Piece(text, true));
        }
        return new Code(pieces.subList(0, pieces.size() - 1));
    }

    private static String run(String command, String text) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("script");
        try {
            Process bash = new ProcessBuilder(
                            "bash",
                            Script.of(code(command, text))
                                    .writeBeside(folder.resolve("work"))
                                    .toString())
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String printed = new String(bash.getInputStream().readAllBytes(), UTF_8);
            bash.waitFor();
            assertThat(folder.resolve("ran")).doesNotExist();
            return printed;
        } finally {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
