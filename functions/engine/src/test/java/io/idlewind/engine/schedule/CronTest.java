package io.idlewind.engine.schedule;

import static io.idlewind.engine.schedule.Timetables.at;
import static io.idlewind.engine.schedule.Timetables.firing;
import static io.idlewind.engine.schedule.Timetables.in;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.api.Slot;
import io.idlewind.engine.common.BadInput;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ' @Daily '          | 2024-01-01 2024-01-02
            0 0 * * fri-MON     | 2024-01-01 2024-01-05 2024-01-06 2024-01-07 2024-01-08
            0 0 ? * 6-7         | 2024-01-06 2024-01-07 2024-01-13
            0 0 * * 0-7         | 2024-01-01 2024-01-02 2024-01-03
            0 0 1 nov-feb *     | 2024-01-01 2024-02-01 2024-11-01
            0 0 20/5 * *        | 2024-01-20 2024-01-25 2024-01-30 2024-02-20
            0 0 1 11-4/2 *      | 2024-01-01 2024-03-01 2024-11-01
            0 0 1 12-5/2 *      | 2024-03-01 2024-05-01 2024-12-01
            0 0 15,L * *        | 2024-01-15 2024-01-31 2024-02-15 2024-02-29
            0 0 30-L * *        | 2024-01-30 2024-01-31 2024-03-30
            0 0 3 * sun         | 2024-01-03 2024-01-07 2024-01-14
            0 0 1-31 * sun      | 2024-01-01 2024-01-02
            0 0 */10 * 0-6      | 2024-01-01 2024-01-11
            0 0 * * mon#1,fri#3 | 2024-01-01 2024-01-19 2024-02-05
            0 0 * * 5L          | 2024-01-26 2024-02-23
            0 0 1W 6,9 *        | 2024-06-03 2024-09-02
            0 0 31W 2,3,8 *     | 2024-02-29 2024-03-29 2024-08-30
            0 0 29 2 *          | 2024-02-29 2028-02-29
            0 0 * 2 mon#5       | 2044-02-29 2072-02-29 2112-02-29
            """)
    void firesOnTheseDays(String cron, String days) {
        List<Instant> expected =
                Pattern.compile(" ").splitAsStream(days).map(Timetables::at).toList();

        assertThat(in("UTC", firing(cron))
                        .between(at("2024-01-01"), at("2200-01-01"))
                        .limit(expected.size()))
                .extracting(Slot::logicalDate)
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''            | write five cron fields
            0 0 * * * *   | write five cron fields
            @fortnightly  | @annually, @daily
            60 * * * *    | '60'' is no minute; use 0 to 59'
            0 24 * * *    | is no hour
            0 0 0 * *     | is no day of the month
            0 0 * foo *   | 1 to 12 or jan to dec
            0 0 * * 8     | is no day of the week
            0 0 1,,2 * *  | is no day of the month
            */0 * * * *   | must be at least 1
            0 0 * * mon#6 | as in tue#2
            0 0 9 * mon#1 | needs * in the other day field
            0 0 30 2 *    | it never fires
            0 0 31 4,6 *  | it never fires
            """)
    void saysWhatIsWrong(String cron, String message) {
        assertThatThrownBy(() -> in("UTC", firing(cron)))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 6 * * 1-5       | At 06:00 on weekdays
            @daily            | At 00:00 every day
            @hourly           | At minute 0 of every hour
            * * * * *         | Every minute
            */25 * * * *      | At minutes 0, 25 and 50 of every hour
            */15 9-17 * * *   | Every 15 minutes during hours 9 to 17
            5 */2 * * 6,0     | At minute 5 of every 2 hours on Sunday and Saturday
            30 6,18 1,L * *   | At 06:30 and 18:30 on day 1 of the month and on the last day of the month
            0 8 * 1-3,7 2#2   | At 08:00 on the second Tuesday of the month in January to March and July
            """)
    void readsAsEnglish(String cron, String words) {
        assertThat(in("Asia/Seoul", firing(cron)).inWords()).isEqualTo(words + ", Asia/Seoul");
    }
}
